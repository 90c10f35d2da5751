// Finds the blocks that may run many times. A block stands after those that dominate it, so each cycle has a branch
// back to an earlier block, and each block of the cycle lies between the two ends of such a branch.
#include "passes/hiding/hiding.h"

// Marks the labels that a branch leads back to, each with the word offset of the last such branch.
static void find_heads(const struct editor *e, struct id_map *heads)
{
    const struct module *m = e->m;
    struct words positions = {0};
    FOR_INSTRUCTIONS (inst, m->section_end[SECTION_GLOBALS], m->end) {
        if (opcode_of(inst) < SpvOpBranch || opcode_of(inst) > SpvOpSwitch)
            continue;
        find_id_operands(e->c, m, inst, &positions);
        for (uint32_t i = 0; i < positions.count; i++) {
            const uint32_t *target = module_definition(m, inst[positions.items[i]]);
            if (target && target < inst && opcode_of(target) == SpvOpLabel)
                id_map_set(e->c, heads, target[1], (uint32_t)(inst - m->words));
        }
    }
}

struct loops find_loops(const struct editor *e)
{
    const struct module *m = e->m;
    struct loops loops = {0};
    struct id_map called = {0};
    find_heads(e, &loops.heads);
    const uint32_t *end = m->words;
    FOR_INSTRUCTIONS (inst, m->section_end[SECTION_GLOBALS], m->end) {
        if (opcode_of(inst) == SpvOpLabel && m->words + id_map_get(&loops.heads, inst[1]) > end)
            end = m->words + id_map_get(&loops.heads, inst[1]);
        if (inst < end && opcode_of(inst) == SpvOpLabel)
            id_map_set(e->c, &loops.repeated, inst[1], 1);
        if (inst < end && opcode_of(inst) == SpvOpFunctionCall)
            mark_reached_functions(e->c, m, inst[3], &called, 1, 1);
    }
    FOR_FUNCTIONS (f, m)
        if (id_map_get(&called, f->id))
            FOR_INSTRUCTIONS (inst, f->start, f->end)
                if (opcode_of(inst) == SpvOpLabel)
                    id_map_set(e->c, &loops.repeated, inst[1], 1);
    return loops;
}
