// Finds the blocks that may run many times. A block stands after those that dominate it, so each cycle has a branch
// back to an earlier block, and each block of the cycle lies between the two ends of such a branch.
#include "passes/hiding/hiding.h"
#include "spirv/names.h"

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

static bool calls_any(const uint32_t *start, const uint32_t *end, const struct id_map *functions)
{
    FOR_INSTRUCTIONS (inst, start, end)
        if (opcode_of(inst) == SpvOpFunctionCall && id_map_get(functions, inst[3]))
            return true;
    return false;
}

static struct id_map find_branching_functions(const struct editor *e)
{
    struct id_map found = {0};
    FOR_FUNCTIONS (f, e->m)
        if (is_library_code(module_name(e->c, e->m, f->id)))
            FOR_INSTRUCTIONS (inst, f->start, f->end)
                if (opcode_of(inst) == SpvOpBranchConditional)
                    id_map_set(e->c, &found, f->id, 1);
    for (uint32_t known = 0; known < found.count;) {
        known = found.count;
        spend(e->c, (size_t)(e->m->end - e->m->words));
        FOR_FUNCTIONS (f, e->m)
            if (calls_any(f->start, f->end, &found))
                id_map_set(e->c, &found, f->id, 1);
    }
    return found;
}

static bool is_left_unevenly(const struct module *m, const uint32_t *head, const uint32_t *last,
                             const struct id_map *varying)
{
    FOR_INSTRUCTIONS (inst, head, last + length_of(last)) {
        if (opcode_of(inst) != SpvOpBranchConditional || !id_map_get(varying, inst[1]))
            continue;
        for (uint32_t at = 2; at < 4; at++)
            if (module_definition(m, inst[at]) < head || module_definition(m, inst[at]) > last)
                return true;
    }
    return false;
}

struct id_map find_uneven_loops(const struct editor *e, const struct id_map *varying)
{
    struct id_map functions = find_branching_functions(e);
    struct id_map heads = {0};
    struct id_map found = {0};
    find_heads(e, &heads);
    FOR_INSTRUCTIONS (inst, e->m->section_end[SECTION_GLOBALS], e->m->end) {
        uint32_t end = opcode_of(inst) == SpvOpLabel ? id_map_get(&heads, inst[1]) : 0;
        spend(e->c, end ? (size_t)(e->m->words + end - inst) : 0);
        if (end && calls_any(inst, e->m->words + end, &functions) &&
            is_left_unevenly(e->m, inst, e->m->words + end, varying))
            id_map_set(e->c, &found, inst[1], 1);
    }
    return found;
}
