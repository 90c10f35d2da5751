// Rewrites the capabilities, execution modes, names and decorations.
#include "passes/soft_double/soft.h"

static bool is_old_structure(const struct soft *s, uint32_t id)
{
    return new_type(s, id) != id && opcode_of(module_definition(s->m, id)) == SpvOpTypeStruct;
}

// A matrix's MatrixStride, RowMajor and ColMajor go, since the array that replaces the matrix has its own ArrayStride.
static bool is_about_double_matrix(const struct soft *s, const uint32_t *inst)
{
    if (opcode_of(inst) != SpvOpMemberDecorate ||
        (inst[3] != SpvDecorationRowMajor && inst[3] != SpvDecorationColMajor && inst[3] != SpvDecorationMatrixStride))
        return false;
    uint32_t type = part_type(s, inst[1], inst[2]);
    return new_type(s, type) != type;
}

// A structure's names and decorations are copied to its new types. Those of any other replaced type are dropped.
static void soften_annotation(struct soft *s, const uint32_t *inst)
{
    uint32_t opcode = opcode_of(inst);
    uint32_t low = id_map_get(&s->halves, inst[1]);
    if (low && opcode == SpvOpDecorate && inst[2] == SpvDecorationSpecId && length_of(inst) > 3) {
        replace_instruction(s->e, inst, opcode, WORDS(low, SpvDecorationSpecId, inst[3]));
        add_instruction(s->e, &s->e->added[SECTION_DECORATIONS], opcode,
                        WORDS(low + 1, SpvDecorationSpecId, inst[3] ^ HIGH_WORD_ID));
    }
    if (new_type(s, inst[1]) == inst[1])
        return;
    struct words copies = {0};
    for (enum home home = ANYWHERE; home < HOMES && is_old_structure(s, inst[1]); home++) {
        uint32_t now = structure_in(s, inst[1], home);
        if (!now || (home != ANYWHERE && now == new_type(s, inst[1])) || is_about_double_matrix(s, inst))
            continue;
        words_add(s->c, &copies, inst, length_of(inst));
        copies.items[copies.count - length_of(inst) + 1] = now;
    }
    replace_instructions(s->e, inst, inst + length_of(inst), copies);
}

// types.c reads a shader's layout only from OpDecorate and OpMemberDecorate, so there a decoration group may not name a
// type with doubles.
static void soften_group(struct soft *s, const uint32_t *inst)
{
    uint32_t step = opcode_of(inst) == SpvOpGroupMemberDecorate ? 2 : 1;
    struct words operands = {0};
    words_add(s->c, &operands, inst + 1, length_of(inst) - 1);
    for (uint32_t at = 2; at < length_of(inst); at += step) {
        if (new_type(s, inst[at]) != inst[at] && (s->m->is_shader || !is_old_structure(s, inst[at])))
            cannot_do(s, "a decoration group on a type with doubles: run spirv-opt --flatten-decorations");
        operands.items[at - 1] = new_type(s, inst[at]);
    }
    replace_instruction(s->e, inst, opcode_of(inst), operands.items, operands.count);
}

// Soft double already preserves subnormals and special values, and rounds to nearest. So an execution mode for 64 bits
// is either dropped or refused.
static void soften_mode(struct soft *s, const uint32_t *inst)
{
    if (inst[2] == MODE_FP_FAST_MATH_DEFAULT && length_of(inst) == 5 && is_double(s, inst[3]))
        delete_instruction(s->e, inst);
    switch (opcode_of(inst) == SpvOpExecutionMode && length_of(inst) == 4 && inst[3] == 64 ? inst[2]
                                                                                           : SpvExecutionModeMax) {
    case SpvExecutionModeDenormPreserve:
    case SpvExecutionModeSignedZeroInfNanPreserve:
    case SpvExecutionModeRoundingModeRTE:
        delete_instruction(s->e, inst);
        break;
    case SpvExecutionModeDenormFlushToZero:
    case SpvExecutionModeRoundingModeRTZ:
    case SpvExecutionModeRoundingModeRTPINTEL:
    case SpvExecutionModeRoundingModeRTNINTEL:
        cannot_do(s, "doubles that flush, or that do not round to nearest");
    default:
        break;
    }
}

void soften_annotations(struct soft *s)
{
    FOR_INSTRUCTIONS (inst, s->m->words + HEADER_WORDS, s->m->section_end[SECTION_DECORATIONS]) {
        s->current = inst;
        switch (opcode_of(inst)) {
        case SpvOpCapability:
            if ((inst[1] == SpvCapabilityFloat64 && !s->keeps_double) ||
                (inst[1] == SpvCapabilityInt64 && !s->keeps_long))
                delete_instruction(s->e, inst);
            break;
        case SpvOpExecutionMode:
        case SpvOpExecutionModeId:
            soften_mode(s, inst);
            break;
        case SpvOpName:
        case SpvOpMemberName:
        case SpvOpDecorate:
        case SpvOpDecorateId:
        case SpvOpDecorateString:
        case SpvOpMemberDecorate:
        case SpvOpMemberDecorateString:
            if (opcode_of(inst) == SpvOpDecorateId && new_type(s, inst[1]) != inst[1])
                cannot_do(s, "OpDecorateId on a type with doubles");
            soften_annotation(s, inst);
            break;
        case SpvOpGroupDecorate:
        case SpvOpGroupMemberDecorate:
            soften_group(s, inst);
            break;
        default:
            break;
        }
    }
}
