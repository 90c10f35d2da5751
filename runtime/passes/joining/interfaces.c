// Lists anew the variables that each entry point of a joined module reaches.
#include "passes/joining/joining.h"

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
static void complete_interface(struct editor *e, const uint32_t *entry, struct reach *r)
{
    struct context *c = e->c;
    const struct module *m = e->m;
    uint32_t head = 3 + string_words(entry, 3);
    struct words operands = {0};
    words_add(c, &operands, entry + 1, head - 1);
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
            words_add(c, &operands, &first[2], 1);
        FOR_INSTRUCTIONS (inst, first, f ? f->end : first + 1) {
            find_id_operands(c, m, inst, &r->positions);
            for (uint32_t j = 0; j < r->positions.count; j++)
                reach(c, m, r, inst[r->positions.items[j]]);
            for (uint32_t at = 1; !grammar_find(&core_grammar, opcode_of(inst)) && at < length_of(inst); at++)
                reach(c, m, r, inst[at]);
        }
    }
    if (operands.count >= MAX_INSTRUCTION_WORDS)
        fail(c, CLCSPV_UNSUPPORTED, "kernel %s uses more variables than SPIR-V can list", string_at(c, entry, 3));
    replace_instruction(e, entry, SpvOpEntryPoint, operands.items, operands.count);
}

void complete_interfaces(struct editor *e)
{
    struct reach r = {0};
    FOR_INSTRUCTIONS (inst, e->m->words + HEADER_WORDS, e->m->section_end[SECTION_GLOBALS])
        if (opcode_of(inst) == SpvOpEntryPoint)
            complete_interface(e, inst, &r);
}
