// The pass that takes away a driver's leave to bend the program's own arithmetic: each product and sum becomes an
// instruction of its own, none may be fused, and none keeps a fast-math flag or RelaxedPrecision. Where the device does
// not then give IEEE 754's result, the pass that links the builtins replaces the instruction.
#include "passes/pass.h"
#include "spirv/code.h"

static bool is_mad(const struct editor *e, const uint32_t *inst)
{
    return module_is_opencl_call(e->m, inst) && inst[4] == OpenCLstd_Mad && length_of(inst) == 8;
}

static bool is_scaling(const struct editor *e, const uint32_t *inst)
{
    return opcode_of(inst) == SpvOpVectorTimesScalar && is_number(shape_of(e, inst[1]));
}

// A division by 2^n, where 2^n and 2^-n are both normal floats, is the product with 2^-n.
static void multiply_by_reciprocal(struct editor *e, const uint32_t *inst)
{
    uint32_t bits = 0;
    if (opcode_of(inst) != SpvOpFDiv || !float_literal(e, inst[4], &bits) || bits << 9)
        return;
    uint32_t field = bits >> 23 & 0xff;
    if (field == 0 || field > 253 || module_decoration(e->m, inst[2], SpvDecorationFPRoundingMode))
        return;
    uint32_t scalar =
        shared_global(e, SpvOpConstant, element_type(e, inst[1]), WORDS((bits & 1U << 31) | (254 - field) << 23));
    uint32_t reciprocal = splat_constant(e, scalar, shape_of(e, type_of(e, inst[4])).lanes);
    replace_instruction(e, inst, SpvOpFMul, WORDS(inst[1], inst[2], inst[3], reciprocal));
}

static bool gives_leave(const uint32_t *inst)
{
    if (opcode_of(inst) == SpvOpMemberDecorate)
        return inst[3] == SpvDecorationRelaxedPrecision;
    return opcode_of(inst) == SpvOpDecorate &&
           (inst[2] == SpvDecorationFPFastMathMode || inst[2] == SpvDecorationRelaxedPrecision);
}

// Compilers write a * b + c as mad, so a mad is taken for that.
static void rewrite(struct editor *e, const uint32_t *inst)
{
    struct code f = {.e = e};
    if (opcode_of(inst) == SpvOpVectorTimesScalar) {
        uint32_t factor = emit_splat(&f, 0, inst[4], shape_of(e, inst[1]).lanes);
        PUT(&f, SpvOpFMul, inst[1], inst[2], inst[3], factor);
    } else {
        uint32_t product = EMIT(&f, SpvOpFMul, inst[1], inst[5], inst[6]);
        PUT(&f, SpvOpFAdd, inst[1], inst[2], product, inst[7]);
    }
    replace_instructions(e, inst, inst + length_of(inst), f.words);
}

link_pass make_arithmetic_strict;

void make_arithmetic_strict(struct editor *e, const struct link_inputs *inputs)
{
    (void)inputs;
    const struct module *m = e->m;
    FOR_INSTRUCTIONS (inst, m->words + HEADER_WORDS, m->section_end[SECTION_GLOBALS]) {
        if (opcode_of(inst) == SpvOpEntryPoint)
            note_exact(e, inst[2]);
        else if (gives_leave(inst))
            delete_instruction(e, inst);
        else if (opcode_of(inst) == SpvOpExecutionModeId && inst[2] == MODE_FP_FAST_MATH_DEFAULT &&
                 length_of(inst) == 5)
            replace_instruction(e, inst, SpvOpExecutionModeId, WORDS(inst[1], inst[2], inst[3], uint_constant(e, 0)));
    }
    FOR_FUNCTIONS (f, m) {
        // The library's code, from an earlier link, holds for either meaning of mad.
        if (is_library_code(module_name(e->c, m, f->id)))
            continue;
        FOR_INSTRUCTIONS (inst, f->start, f->end) {
            if (is_mad(e, inst) || is_scaling(e, inst))
                rewrite(e, inst);
            multiply_by_reciprocal(e, inst);
        }
    }
    update_entry_points(e);
}
