// Lets one id stand for another throughout a module.
#include "passes/joining/joining.h"

struct id_map find_pinned_ids(struct editor *e)
{
    struct id_map pinned = {0};
    struct words positions = {0};
    FOR_MODULE (inst, e->m) {
        if (opcode_of(inst) == SpvOpTypeForwardPointer)
            id_map_set(e->c, &pinned, inst[1], 1);
        if (!module_hides_ids(e->m, inst) || find_every_id_operand(e->c, e->m, inst, &positions))
            continue;
        for (uint32_t at = 1; at < length_of(inst); at++)
            if (inst[at])
                id_map_set(e->c, &pinned, inst[at], 1);
    }
    return pinned;
}

static void redirect_operands(struct editor *e, const uint32_t *inst, const struct id_map *replacements,
                              struct words *positions, struct words *copy)
{
    const struct grammar_instruction *g = grammar_find(&core_grammar, opcode_of(inst));
    find_every_id_operand(e->c, e->m, inst, positions);
    if (g && g->has_type)
        words_add(e->c, positions, WORDS(1));
    copy->count = 0;
    for (uint32_t i = 0; i < positions->count; i++) {
        uint32_t other = id_map_get(replacements, inst[positions->items[i]]);
        if (other && !copy->count)
            words_add(e->c, copy, inst, length_of(inst));
        if (other)
            copy->items[positions->items[i]] = other;
    }
    if (copy->count)
        replace_instruction(e, inst, opcode_of(inst), copy->items + 1, copy->count - 1);
}

void replace_ids(struct editor *e, const struct id_map *replacements)
{
    struct words positions = {0};
    struct words copy = {0};
    const uint32_t *resume = e->m->words;
    FOR_MODULE (inst, e->m) {
        uint32_t opcode = opcode_of(inst);
        uint32_t result = result_of(inst);
        if (opcode == SpvOpFunction && id_map_get(replacements, result))
            resume = module_function(e->m, result)->end;
        bool of_member = opcode == SpvOpMemberName || opcode == SpvOpMemberDecorate;
        if (inst < resume || id_map_get(replacements, of_member ? inst[1] : result)) {
            delete_instruction(e, inst);
            if (result)
                drop_annotations(e, result);
        } else if (opcode != SpvOpGroupDecorate) {
            redirect_operands(e, inst, replacements, &positions, &copy);
        }
    }
}
