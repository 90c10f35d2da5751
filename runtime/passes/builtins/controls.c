#include "passes/builtins/controls.h"

static uint32_t width_bit(uint32_t width)
{
    return width == 16 || width == 32 || width == 64 ? width : 0;
}

static uint32_t mode_controls(const uint32_t *inst)
{
    switch (length_of(inst) == 4 ? inst[2] : SpvExecutionModeMax) {
    case SpvExecutionModeSignedZeroInfNanPreserve:
        return KEEPS_SPECIAL_VALUES;
    case SpvExecutionModeDenormPreserve:
        return inst[3] == 32 ? KEEPS_SUBNORMALS : 0;
    case SpvExecutionModeDenormFlushToZero:
    case SpvExecutionModeRoundingModeRTZ:
    case SpvExecutionModeRoundingModeRTPINTEL:
    case SpvExecutionModeRoundingModeRTNINTEL:
    case SpvExecutionModeFloatingPointModeALTINTEL:
        return width_bit(inst[3]);
    default:
        return 0;
    }
}

static uint32_t decoration_controls(const uint32_t *inst)
{
    switch (length_of(inst) == 5 ? inst[2] : SpvDecorationMax) {
    case SpvDecorationFunctionRoundingModeINTEL:
        return inst[4] == SpvFPRoundingModeRTE ? 0 : width_bit(inst[3]);
    case SpvDecorationFunctionDenormModeINTEL:
        return inst[4] == SpvFPDenormModePreserve ? 0 : width_bit(inst[3]);
    case SpvDecorationFunctionFloatingPointModeINTEL:
        return inst[4] == SpvFPOperationModeIEEE ? 0 : width_bit(inst[3]);
    default:
        return 0;
    }
}

void find_controls(struct linker *l)
{
    FOR_INSTRUCTIONS (inst, l->user->words + HEADER_WORDS, l->user->section_end[SECTION_DECORATIONS]) {
        uint32_t control = opcode_of(inst) == SpvOpExecutionMode ? mode_controls(inst)
                           : opcode_of(inst) == SpvOpDecorate    ? decoration_controls(inst)
                                                                 : 0;
        if (control)
            mark_reached_functions(l->c, l->user, inst[1], &l->controls, control, control);
    }
}

// Half's code works in float, and that of a target with fp64 may work in double.
static uint32_t working_widths(const struct linker *l, uint32_t type)
{
    struct shape s = shape_of(l->e, type);
    return s.kind != KIND_FLOAT ? 0 : s.bits | (s.bits == 16 ? 32U : 0) | (l->library->works_in_double ? 64U : 0);
}

// The other kinds only move bits, or do their sums with the device's own instructions.
static bool computes(const struct request *r)
{
    enum lowering lowering = request_row(r)->lowering;
    return lowering == LOWERING_CALL || lowering == LOWERING_CONVERSION ||
           ((lowering == LOWERING_LOAD || lowering == LOWERING_STORE) && moves_halves(r));
}

bool breaks_controls(const struct linker *l, const struct request *r, uint32_t controls)
{
    uint32_t widths = controls ? working_widths(l, r->result_type) : 0;
    for (uint32_t i = 0; controls && i < r->count; i++)
        widths |= working_widths(l, r->types[i]);
    return (widths | (must_round(l, r) ? 64U : 0)) & controls && computes(r);
}

void forbid_reciprocal(struct linker *l, const uint32_t *inst)
{
    const uint32_t harmless = SpvFPFastMathModeNotNaNMask | SpvFPFastMathModeNotInfMask | SpvFPFastMathModeNSZMask;
    const uint32_t harmful = SpvFPFastMathModeAllowRecipMask | SpvFPFastMathModeFastMask;
    bool is_root = opcode_of(inst) == SpvOpExtInst && inst[4] == OpenCLstd_Sqrt;
    const uint32_t *mode = module_decoration(l->user, result_of(inst), SpvDecorationFPFastMathMode);
    if ((opcode_of(inst) != SpvOpFDiv && !is_root) || !mode || !(mode[3] & harmful))
        return;
    uint32_t kept = mode[3] & SpvFPFastMathModeFastMask ? harmless : mode[3] & harmless;
    replace_instruction(l->e, mode, SpvOpDecorate, WORDS(mode[1], mode[2], kept));
}
