// Makes spirv-link's output fit for drivers.
#include "join/join.h"

#include <string.h>

static void read_words(struct context *c, struct module *m, struct words words)
{
    module_read(c, m, words.items, words.count * sizeof *words.items, CLCSPV_BAD_MODULE);
}

// Maps each import to the first one of its name and type, and the parameters of a dropped function to themselves.
static struct id_map find_repeated_imports(struct context *c, const struct module *m)
{
    struct id_map repeated = {0};
    struct key_map first = {0};
    bool dropping = false;
    FOR_INSTRUCTIONS (inst, m->section_end[SECTION_DECORATIONS], m->end) {
        uint32_t opcode = opcode_of(inst);
        if (opcode == SpvOpFunctionParameter && dropping)
            id_map_set(c, &repeated, inst[2], inst[2]);
        if (opcode != SpvOpVariable && opcode != SpvOpFunction)
            continue;
        const char *symbol = module_linkage_name(c, m, inst[2], SpvLinkageTypeImport);
        dropping = false;
        if (!symbol)
            continue;
        struct words key = {0};
        words_add(c, &key, &inst[opcode == SpvOpFunction ? 4 : 1], 1);
        words_add_string(c, &key, symbol);
        uint32_t known = key_map_get(&first, key.items, key.count * sizeof *key.items);
        if (known)
            id_map_set(c, &repeated, inst[2], known);
        else
            key_map_set(c, &first, key.items, key.count * sizeof *key.items, inst[2]);
        dropping = known;
    }
    return repeated;
}

// LLVM-based drivers find a builtin variable by its name, which only one can have.
static struct words merge_imports(struct context *c, const struct module *m)
{
    struct id_map repeated = find_repeated_imports(c, m);
    struct words out = {0};
    struct words positions = {0};
    words_add(c, &out, m->words, HEADER_WORDS);
    const uint32_t *resume = m->words;
    FOR_MODULE (inst, m) {
        uint32_t opcode = opcode_of(inst);
        if (opcode == SpvOpFunction && id_map_get(&repeated, inst[2]))
            resume = module_function(m, inst[2])->end;
        bool annotates = opcode == SpvOpName || opcode == SpvOpDecorate;
        if (inst < resume || id_map_get(&repeated, annotates ? inst[1] : result_of(inst)))
            continue;
        uint32_t start = out.count;
        words_add(c, &out, inst, length_of(inst));
        find_id_operands(c, m, inst, &positions);
        // From the last operand, since a group's targets are removed.
        for (uint32_t i = positions.count; i--;) {
            uint32_t *id = &out.items[start + positions.items[i]];
            if (id_map_get(&repeated, *id))
                *id = opcode == SpvOpGroupDecorate ? out.items[--out.count] : id_map_get(&repeated, *id);
        }
        out.items[start] = first_word(opcode, out.count - start);
    }
    return out;
}

// One serves every entry point in turn.
struct reach {
    struct id_map seen; // id -> the number of the last search that reached it
    uint32_t number;
    struct words ids, positions;
};

// Only functions and what stands before them can lead to a variable.
static void reach(struct context *c, const struct module *m, struct reach *r, uint32_t id)
{
    const uint32_t *inst = module_definition(m, id);
    if (!inst || (inst >= m->section_end[SECTION_GLOBALS] && opcode_of(inst) != SpvOpFunction) ||
        id_map_get(&r->seen, id) == r->number)
        return;
    words_add(c, &r->ids, &id, 1);
    id_map_set(c, &r->seen, id, r->number);
}

// A kernel may now reach another module's variables, and from SPIR-V 1.4 on it must list every kind of them.
static void put_entry_point(struct context *c, const struct module *m, const uint32_t *entry, struct reach *r,
                            struct words *out)
{
    uint32_t head = 3 + string_words(entry, 3);
    uint32_t start = out->count;
    words_add(c, out, entry, head);
    r->number++;
    r->ids.count = 0;
    for (uint32_t at = head; at < length_of(entry); at++)
        reach(c, m, r, entry[at]);
    reach(c, m, r, entry[2]);
    for (uint32_t i = 0; i < r->ids.count; i++) {
        const struct function *f = module_function(m, r->ids.items[i]);
        const uint32_t *first = module_definition(m, r->ids.items[i]);
        if (opcode_of(first) == SpvOpVariable &&
            (m->version >= SPIRV_VERSION(1, 4) || first[3] == SpvStorageClassInput))
            words_add(c, out, &first[2], 1);
        FOR_INSTRUCTIONS (inst, first, f ? f->end : first + 1) {
            find_id_operands(c, m, inst, &r->positions);
            for (uint32_t j = 0; j < r->positions.count; j++)
                reach(c, m, r, inst[r->positions.items[j]]);
        }
    }
    if (out->count - start > MAX_INSTRUCTION_WORDS)
        fail(c, CLCSPV_UNSUPPORTED, "kernel %s uses more variables than SPIR-V can list", string_at(c, entry, 3));
    out->items[start] = first_word(SpvOpEntryPoint, out->count - start);
}

// Declarations must come before definitions. What stands between functions, such as OpLine, goes with the next one.
static void put_functions(struct context *c, const struct module *m, bool with_body, struct words *out)
{
    const uint32_t *start = m->section_end[SECTION_GLOBALS];
    for (uint32_t i = 0; i < m->functions.count; i++) {
        const struct function *f = &m->functions.items[i];
        if (f->has_body == with_body)
            words_add(c, out, start, (size_t)(f->end - start));
        start = f->end;
    }
    if (with_body)
        words_add(c, out, start, (size_t)(m->end - start));
}

struct words repair_joined(struct context *c, struct words joined)
{
    struct module m;
    read_words(c, &m, joined);
    read_words(c, &m, merge_imports(c, &m));
    struct reach r = {0};
    struct words out = {0};
    words_add(c, &out, m.words, HEADER_WORDS);
    FOR_INSTRUCTIONS (inst, m.words + HEADER_WORDS, m.section_end[SECTION_GLOBALS]) {
        if (opcode_of(inst) == SpvOpEntryPoint)
            put_entry_point(c, &m, inst, &r, &out);
        else
            words_add(c, &out, inst, length_of(inst));
    }
    put_functions(c, &m, false, &out);
    put_functions(c, &m, true, &out);
    return out;
}
