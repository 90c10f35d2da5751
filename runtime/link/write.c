// Writes the output: the user's words, with the edits applied and each section's additions at its end.
#include "link/linker.h"

static uint32_t offset_of(const struct linker *l, const uint32_t *inst)
{
    return (uint32_t)(inst - l->user->words);
}

void replace_instruction(struct linker *l, const uint32_t *inst, uint32_t opcode, const uint32_t *operands,
                         uint32_t count)
{
    *LIST_ADD(l->c, l->replacements) = 0;
    id_map_set(l->c, &l->edits, offset_of(l, inst), l->replacements.count);
    extend_replacement(l, inst, opcode, operands, count);
}

void extend_replacement(struct linker *l, const uint32_t *inst, uint32_t opcode, const uint32_t *operands,
                        uint32_t count)
{
    add_instruction(l, &l->replacements, opcode, operands, count);
    l->replacements.items[id_map_get(&l->edits, offset_of(l, inst)) - 1] += count + 1;
}

bool is_edited(const struct linker *l, const uint32_t *inst)
{
    return id_map_get(&l->edits, offset_of(l, inst));
}

void delete_instruction(struct linker *l, const uint32_t *inst)
{
    id_map_set(l->c, &l->edits, offset_of(l, inst), DELETED);
}

// These say how to compute a result, and are not allowed on a call.
static bool is_arithmetic_decoration(uint32_t decoration)
{
    return decoration == SpvDecorationFPRoundingMode || decoration == SpvDecorationSaturatedConversion ||
           decoration == SpvDecorationFPFastMathMode || decoration == SpvDecorationNoContraction ||
           decoration == SpvDecorationNoSignedWrap || decoration == SpvDecorationNoUnsignedWrap;
}

static void trim_group(struct linker *l, const uint32_t *inst, bool arithmetic)
{
    struct words kept = {0};
    words_add(l->c, &kept, inst + 1, 1);
    for (uint32_t at = 2; at < length_of(inst); at++)
        if (!id_map_get(&l->removed_ids, inst[at]) && !(arithmetic && id_map_get(&l->lowered_ids, inst[at])))
            words_add(l->c, &kept, inst + at, 1);
    if (kept.count == length_of(inst) - 1)
        return;
    if (kept.count == 1)
        delete_instruction(l, inst);
    else
        replace_instruction(l, inst, SpvOpGroupDecorate, kept.items, kept.count);
}

static void drop_stale_annotations(struct linker *l)
{
    struct id_map arithmetic = {0};
    FOR_INSTRUCTIONS (inst, l->user->words + HEADER_WORDS, l->user->section_end[SECTION_GLOBALS]) {
        uint32_t opcode = opcode_of(inst);
        if (opcode == SpvOpGroupDecorate) {
            trim_group(l, inst, id_map_get(&arithmetic, inst[1]));
        } else if (opcode == SpvOpDecorate && is_arithmetic_decoration(inst[2])) {
            id_map_set(l->c, &arithmetic, inst[1], 1);
            if (id_map_get(&l->lowered_ids, inst[1]))
                delete_instruction(l, inst);
        }
        bool annotates = opcode == SpvOpName || opcode == SpvOpDecorate || opcode == SpvOpDecorateId ||
                         opcode == SpvOpDecorateString;
        if (annotates && id_map_get(&l->removed_ids, inst[1]))
            delete_instruction(l, inst);
    }
}

struct words write_module(struct linker *l)
{
    const struct module *m = l->user;
    drop_stale_annotations(l);
    size_t size = (size_t)(m->end - m->words) + l->replacements.count;
    for (int s = 0; s < SECTION_COUNT; s++)
        size += l->added[s].count;
    if (size > CLCSPV_MAX_MODULE_SIZE / sizeof *m->words)
        fail(l->c, CLCSPV_UNSUPPORTED, "the linked module would be larger than the limit of %d MiB",
             CLCSPV_MAX_MODULE_SIZE >> 20);
    struct words out = {.items = allocate(l->c, size, sizeof *out.items), .capacity = (uint32_t)size};
    words_add(l->c, &out, m->words, HEADER_WORDS);
    if (l->new_ids.count)
        out.items[3] = l->first_new_id + l->new_ids.count;

    const uint32_t *start = m->words + HEADER_WORDS;
    for (int s = 0; s < SECTION_COUNT; s++) {
        FOR_INSTRUCTIONS (inst, start, m->section_end[s]) {
            uint32_t edit = id_map_get(&l->edits, offset_of(l, inst));
            if (!edit)
                words_add(l->c, &out, inst, length_of(inst));
            else if (edit != DELETED)
                words_add(l->c, &out, l->replacements.items + edit, l->replacements.items[edit - 1]);
        }
        words_add(l->c, &out, l->added[s].items, l->added[s].count);
        start = m->section_end[s];
    }
    return out;
}
