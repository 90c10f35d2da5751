// Gathers the additions to a module and the edits of its instructions.
#include "spirv/editor.h"

#define DELETED UINT32_MAX

void add_instruction(struct editor *e, struct words *to, uint32_t opcode, const uint32_t *operands, uint32_t count)
{
    if (count >= MAX_INSTRUCTION_WORDS)
        fail(e->c, CLCSPV_UNSUPPORTED, "an %s would be longer than SPIR-V allows", opcode_name(opcode));
    *LIST_ADD(e->c, *to) = first_word(opcode, count + 1);
    words_add(e->c, to, operands, count);
}

void add_string_instruction(struct editor *e, struct words *to, uint32_t opcode, uint32_t id, const char *text)
{
    struct words operands = {0};
    words_add(e->c, &operands, &id, 1);
    words_add_string(e->c, &operands, text);
    add_instruction(e, to, opcode, operands.items, operands.count);
}

static uint32_t offset_of(const struct editor *e, const uint32_t *inst)
{
    return (uint32_t)(inst - e->m->words);
}

// The replacement's `length` words are to follow.
static void begin_replacement(struct editor *e, const uint32_t *inst, uint32_t length)
{
    *LIST_ADD(e->c, e->replacements) = length;
    id_map_set(e->c, &e->edits, offset_of(e, inst), e->replacements.count);
}

void replace_instructions(struct editor *e, const uint32_t *start, const uint32_t *end, struct words code)
{
    FOR_INSTRUCTIONS (inst, start + length_of(start), end)
        delete_instruction(e, inst);
    begin_replacement(e, start, code.count);
    words_add(e->c, &e->replacements, code.items, code.count);
}

void replace_instruction(struct editor *e, const uint32_t *inst, uint32_t opcode, const uint32_t *operands,
                         uint32_t count)
{
    begin_replacement(e, inst, count + 1);
    add_instruction(e, &e->replacements, opcode, operands, count);
}

void delete_instruction(struct editor *e, const uint32_t *inst)
{
    id_map_set(e->c, &e->edits, offset_of(e, inst), DELETED);
}

bool is_edited(const struct editor *e, const uint32_t *inst)
{
    return id_map_get(&e->edits, offset_of(e, inst));
}

struct words edited_form(const struct editor *e, const uint32_t *inst)
{
    uint32_t edit = id_map_get(&e->edits, offset_of(e, inst));
    if (!edit)
        return (struct words){.items = (uint32_t *)inst, .count = length_of(inst)};
    if (edit == DELETED)
        return (struct words){0};
    return (struct words){.items = e->replacements.items + edit, .count = e->replacements.items[edit - 1]};
}

void drop_arithmetic_decorations(struct editor *e, uint32_t id)
{
    id_map_set(e->c, &e->replaced_ids, id, 1);
}

void drop_annotations(struct editor *e, uint32_t id)
{
    id_map_set(e->c, &e->removed_ids, id, 1);
}
