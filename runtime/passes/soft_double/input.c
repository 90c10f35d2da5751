#include "passes/soft_double/input.h"

#include <stdio.h>

void refuse_soft(const struct editor *e, const uint32_t *inst, const char *format, ...)
{
    char prefix[64];
    snprintf(prefix, sizeof prefix, "word %td: --soft-double cannot do ", inst - e->m->words);
    va_list arguments;
    va_start(arguments, format);
    log_add_list(e->c->log, prefix, format, arguments);
    va_end(arguments);
    unwind(e->c, CLCSPV_UNSUPPORTED);
}

const char *title_of(const struct editor *e, const uint32_t *inst)
{
    const struct grammar *set = module_set_grammar(e->m, inst);
    const struct grammar_instruction *g =
        set ? grammar_find(set, inst[4]) : grammar_find(&core_grammar, opcode_of(inst));
    return g ? g->name : format_text(e->c, "instruction %u", opcode_of(inst));
}

// A type's element, column or member types are its words from 2 up to the returned index.
static uint32_t end_of_parts(const uint32_t *inst)
{
    uint32_t opcode = opcode_of(inst);
    if (opcode == SpvOpTypeStruct)
        return length_of(inst);
    return 2 + (opcode == SpvOpTypeVector || opcode == SpvOpTypeMatrix || opcode == SpvOpTypeArray ||
                opcode == SpvOpTypeRuntimeArray);
}

struct id_map find_types_with_doubles(const struct editor *e)
{
    struct id_map types = {0};
    FOR_INSTRUCTIONS (inst, e->m->words + HEADER_WORDS, e->m->section_end[SECTION_GLOBALS]) {
        bool has_double = opcode_of(inst) == SpvOpTypeFloat && inst[2] == 64;
        for (uint32_t at = 2; at < end_of_parts(inst); at++) {
            const uint32_t *part = module_definition(e->m, inst[at]);
            if (part && part >= inst && !is_pointer_type(part))
                module_fail(e->c, e->m, inst, "%s holds %%%u, which is not defined before it", title_of(e, inst),
                            inst[at]);
            has_double |= id_map_get(&types, inst[at]);
        }
        if (has_double)
            id_map_set(e->c, &types, inst[1], 1);
    }
    return types;
}

struct key_map index_decorations(const struct editor *e)
{
    struct key_map index = {0};
    FOR_INSTRUCTIONS (inst, e->m->words + HEADER_WORDS, e->m->section_end[SECTION_DECORATIONS]) {
        bool is_of_member = opcode_of(inst) == SpvOpMemberDecorate;
        if (!is_of_member && opcode_of(inst) != SpvOpDecorate)
            continue;
        uint32_t at = 2 + is_of_member;
        uint32_t key[] = {inst[1], is_of_member ? inst[2] : WHOLE, inst[at]};
        key_map_set(e->c, &index, key, sizeof key,
                    at + 1 < length_of(inst) && inst[at + 1] != UINT32_MAX ? inst[at + 1] + 1 : 1);
    }
    return index;
}

uint32_t decoration_of(const struct key_map *index, uint32_t id, uint32_t member, uint32_t decoration)
{
    return key_map_get(index, (uint32_t[]){id, member, decoration}, 3 * sizeof(uint32_t));
}

bool gives_value(const struct module *m, const uint32_t *inst)
{
    const struct grammar_instruction *g = grammar_find(&core_grammar, opcode_of(inst));
    return g ? g->has_type : length_of(inst) > 2 && module_definition(m, inst[2]) == inst;
}

bool is_replicated(const uint32_t *inst)
{
    return opcode_of(inst) >= OP_CONSTANT_COMPOSITE_REPLICATE && opcode_of(inst) <= OP_COMPOSITE_CONSTRUCT_REPLICATE &&
           length_of(inst) == 4;
}

bool find_operands(const struct editor *e, const uint32_t *inst, struct words *positions)
{
    find_id_operands(e->c, e->m, inst, positions);
    if (!module_hides_ids(e->m, inst))
        return true;
    uint32_t first = gives_value(e->m, inst) ? 3 : 1;
    uint32_t end = length_of(inst);
    bool is_known = true;
    switch (opcode_of(inst)) {
    case SpvOpExtInst: {
        const uint32_t *set = module_definition(e->m, inst[3]);
        is_known = set && opcode_of(set) == SpvOpExtInstImport && starts_with(string_at(e->c, set, 2), "NonSemantic.");
        first = 5;
        break;
    }
    case OP_TYPE_UNTYPED_POINTER:
        first = end;
        break;
    case OP_UNTYPED_VARIABLE:
        first = 4;
        break;
    case OP_UNTYPED_ARRAY_LENGTH:
        end--;
        break;
    case OP_UNTYPED_ACCESS_CHAIN:
    case OP_UNTYPED_IN_BOUNDS_ACCESS_CHAIN:
    case OP_UNTYPED_PTR_ACCESS_CHAIN:
    case OP_UNTYPED_IN_BOUNDS_PTR_ACCESS_CHAIN:
        break;
    default:
        is_known = is_replicated(inst);
    }
    positions->count = 0;
    for (uint32_t at = first; at < end; at++)
        words_add(e->c, positions, &at, 1);
    return is_known;
}

uint32_t constant_part(const struct editor *e, uint32_t constant, uint32_t index)
{
    const uint32_t *inst = module_definition(e->m, constant);
    if (!inst || opcode_of(inst) == SpvOpConstantNull || opcode_of(inst) == SpvOpUndef)
        return 0;
    if (is_replicated(inst))
        return inst[3];
    if (opcode_of(inst) != SpvOpConstantComposite && opcode_of(inst) != SpvOpSpecConstantComposite)
        refuse_soft(e, inst, "this %s as a part of another constant, or as an output's initialiser", title_of(e, inst));
    if (index >= length_of(inst) - 3)
        module_fail(e->c, e->m, inst, "%s has too few parts", title_of(e, inst));
    return inst[3 + index];
}
