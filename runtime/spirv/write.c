// Writes the output: the module's words, with the edits applied and each section's additions at its end.
#include "spirv/editor.h"

// These say how to compute a result, and are not allowed on a call.
static bool is_arithmetic_decoration(uint32_t decoration)
{
    return decoration == SpvDecorationFPRoundingMode || decoration == SpvDecorationSaturatedConversion ||
           decoration == SpvDecorationFPFastMathMode || decoration == SpvDecorationNoContraction ||
           decoration == SpvDecorationNoSignedWrap || decoration == SpvDecorationNoUnsignedWrap;
}

static void trim_group(struct editor *e, const uint32_t *inst, bool arithmetic)
{
    struct words kept = {0};
    words_add(e->c, &kept, inst + 1, 1);
    for (uint32_t at = 2; at < length_of(inst); at++)
        if (!id_map_get(&e->removed_ids, inst[at]) && !(arithmetic && id_map_get(&e->replaced_ids, inst[at])))
            words_add(e->c, &kept, inst + at, 1);
    if (kept.count == length_of(inst) - 1)
        return;
    if (kept.count == 1)
        delete_instruction(e, inst);
    else
        replace_instruction(e, inst, SpvOpGroupDecorate, kept.items, kept.count);
}

static void drop_stale_annotations(struct editor *e)
{
    struct id_map arithmetic = {0};
    FOR_INSTRUCTIONS (inst, e->m->words + HEADER_WORDS, e->m->section_end[SECTION_GLOBALS]) {
        uint32_t opcode = opcode_of(inst);
        if (opcode == SpvOpGroupDecorate) {
            trim_group(e, inst, id_map_get(&arithmetic, inst[1]));
        } else if (opcode == SpvOpDecorate && is_arithmetic_decoration(inst[2])) {
            id_map_set(e->c, &arithmetic, inst[1], 1);
            if (id_map_get(&e->replaced_ids, inst[1]))
                delete_instruction(e, inst);
        }
        bool annotates = opcode == SpvOpName || opcode == SpvOpDecorate || opcode == SpvOpDecorateId ||
                         opcode == SpvOpDecorateString;
        if (annotates && id_map_get(&e->removed_ids, inst[1]))
            delete_instruction(e, inst);
    }
}

struct words write_module(struct editor *e)
{
    const struct module *m = e->m;
    drop_stale_annotations(e);
    size_t size = (size_t)(m->end - m->words) + e->replacements.count;
    for (int s = 0; s < SECTION_COUNT; s++)
        size += e->added[s].count;
    if (size > CLCSPV_MAX_MODULE_SIZE / sizeof *m->words)
        fail(e->c, CLCSPV_UNSUPPORTED, "the linked module would be larger than the limit of %d MiB",
             CLCSPV_MAX_MODULE_SIZE >> 20);
    struct words out = {.items = allocate(e->c, size, sizeof *out.items), .capacity = (uint32_t)size};
    words_add(e->c, &out, m->words, HEADER_WORDS);
    out.items[1] = e->version;
    out.items[3] = e->new_ids.count ? e->first_new_id + e->new_ids.count : e->bound;

    const uint32_t *start = m->words + HEADER_WORDS;
    for (int s = 0; s < SECTION_COUNT; s++) {
        FOR_INSTRUCTIONS (inst, start, m->section_end[s]) {
            struct words form = edited_form(e, inst);
            words_add(e->c, &out, form.items, form.count);
        }
        words_add(e->c, &out, e->added[s].items, e->added[s].count);
        start = m->section_end[s];
    }
    return out;
}

struct words apply_edit(struct context *c, struct words module, void (*edit)(struct editor *))
{
    struct module m;
    module_read_words(c, &m, module);
    struct editor e;
    editor_open(&e, c, &m);
    edit(&e);
    return write_module(&e);
}
