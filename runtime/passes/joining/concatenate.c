// Puts modules together section by section, each with its ids moved past those of the ones before it.
#include "passes/joining/joining.h"

bool can_renumber(struct context *c, const struct module *m)
{
    struct words positions = {0};
    FOR_MODULE (inst, m)
        if (module_hides_ids(m, inst) && !find_every_id_operand(c, m, inst, &positions))
            return false;
    return true;
}

struct concatenation {
    struct context *c;
    struct words out, positions;
    struct key_map said; // the instructions that are to stand only once
};

static bool is_repeat(struct concatenation *all, const uint32_t *inst)
{
    uint32_t opcode = opcode_of(inst);
    if (opcode != SpvOpCapability && opcode != SpvOpExtension && opcode != SpvOpMemoryModel &&
        (opcode != SpvOpSource || length_of(inst) > 3))
        return false;
    size_t size = (opcode == SpvOpMemoryModel ? 1 : length_of(inst)) * sizeof *inst;
    bool known = key_map_get(&all->said, inst, size);
    key_map_set(all->c, &all->said, inst, size, 1);
    return known;
}

static void append(struct concatenation *all, const struct module *m, const uint32_t *inst, uint32_t offset)
{
    const struct grammar_instruction *g = grammar_find(&core_grammar, opcode_of(inst));
    words_add(all->c, &all->out, inst, length_of(inst));
    uint32_t *copy = all->out.items + all->out.count - length_of(inst);
    for (uint32_t at = 1; at <= (uint32_t)g->has_type + g->has_result; at++)
        copy[at] += offset;
    find_every_id_operand(all->c, m, inst, &all->positions);
    for (uint32_t i = 0; i < all->positions.count; i++)
        copy[all->positions.items[i]] += offset;
}

struct words concatenate(struct context *c, const struct module *const *modules, size_t count)
{
    struct concatenation all = {.c = c};
    words_add(c, &all.out, modules[0]->words, HEADER_WORDS);
    for (int s = 0; s < SECTION_COUNT; s++) {
        uint32_t offset = 0;
        for (const struct module *const *m = modules; m < modules + count; offset += (*m++)->bound - 1)
            FOR_INSTRUCTIONS (inst, s ? (*m)->section_end[s - 1] : (*m)->words + HEADER_WORDS, (*m)->section_end[s])
                if (!is_repeat(&all, inst))
                    append(&all, *m, inst, offset);
        all.out.items[3] = offset + 1;
    }
    return all.out;
}
