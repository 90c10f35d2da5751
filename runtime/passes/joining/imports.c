// Puts the imports of a joined module as drivers need them.
#include "passes/joining/joining.h"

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

static void redirect_operands(struct editor *e, const uint32_t *inst, const struct id_map *repeated,
                              struct words *positions)
{
    struct words copy = {0};
    find_id_operands(e->c, e->m, inst, positions);
    // From the last operand, since a group's targets are removed.
    for (uint32_t i = positions->count; i--;) {
        uint32_t first = id_map_get(repeated, inst[positions->items[i]]);
        if (!first)
            continue;
        if (!copy.count)
            words_add(e->c, &copy, inst, length_of(inst));
        copy.items[positions->items[i]] = opcode_of(inst) == SpvOpGroupDecorate ? copy.items[--copy.count] : first;
    }
    if (copy.count)
        replace_instruction(e, inst, opcode_of(inst), copy.items + 1, copy.count - 1);
}

// LLVM-based drivers find a builtin variable by its name, which only one can have.
void merge_imports(struct editor *e)
{
    struct id_map repeated = find_repeated_imports(e->c, e->m);
    struct words positions = {0};
    const uint32_t *resume = e->m->words;
    FOR_MODULE (inst, e->m) {
        uint32_t opcode = opcode_of(inst);
        if (opcode == SpvOpFunction && id_map_get(&repeated, inst[2]))
            resume = module_function(e->m, inst[2])->end;
        bool annotates = opcode == SpvOpName || opcode == SpvOpDecorate;
        if (inst < resume || id_map_get(&repeated, annotates ? inst[1] : result_of(inst)))
            delete_instruction(e, inst);
        else
            redirect_operands(e, inst, &repeated, &positions);
    }
}

// What stands between functions, such as OpLine, goes with the next one.
void put_declarations_first(struct editor *e)
{
    const struct module *m = e->m;
    const uint32_t *start = m->section_end[SECTION_GLOBALS];
    for (uint32_t i = 0; i < m->functions.count; i++) {
        const struct function *f = &m->functions.items[i];
        if (!f->has_body) {
            words_add(e->c, &e->added[SECTION_GLOBALS], start, (size_t)(f->end - start));
            replace_instructions(e, start, f->end, (struct words){0});
        }
        start = f->end;
    }
}
