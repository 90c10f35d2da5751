// The pass that writes a mad of doubles, and a subgroup's vote on whether doubles are equal, as single operations,
// which is all that soft double has.
#include "passes/pass.h"
#include "spirv/code.h"

static void expand_mad(struct editor *e, const uint32_t *inst)
{
    struct code f = {.e = e};
    uint32_t product = EMIT(&f, SpvOpFMul, inst[1], inst[5], inst[6]);
    PUT(&f, SpvOpFAdd, inst[1], inst[2], product, inst[7]);
    replace_instructions(e, inst, inst + length_of(inst), f.words);
}

// Doubles are all equal if their bits are, once -0 is +0, and they are no NaN. Each word has a vote of its own, since
// SwiftShader compares only the first lane of a vector (test_subgroups in tests/soft/test_instructions.py).
static void expand_all_equal(struct editor *e, const uint32_t *inst)
{
    struct code f = {.e = e};
    uint32_t real = scalar_type(e, KIND_FLOAT, 64);
    uint32_t zero = float_constant(e, real, 0);
    uint32_t all = 0;
    for (uint32_t i = 0; i < shape_of(e, type_of(e, inst[4])).lanes; i++) {
        uint32_t x = emit_lane(&f, inst[4], i);
        uint32_t is_number = EMIT(&f, SpvOpFOrdEqual, inst[1], x, x);
        x = EMIT(&f, SpvOpSelect, real, EMIT(&f, SpvOpFOrdEqual, inst[1], x, zero), zero, x);
        uint32_t bits = emit_bitcast(&f, value_type(e, KIND_INT, 32, 2), x);
        all = all ? EMIT(&f, SpvOpLogicalAnd, inst[1], all, is_number) : is_number;
        for (uint32_t half = 0; half < 2; half++)
            all = EMIT(&f, SpvOpLogicalAnd, inst[1], all,
                       EMIT(&f, SpvOpGroupNonUniformAllEqual, inst[1], inst[3], emit_lane(&f, bits, half)));
    }
    PUT(&f, SpvOpCopyObject, inst[1], inst[2], all);
    replace_instructions(e, inst, inst + length_of(inst), f.words);
    drop_arithmetic_decorations(e, inst[2]);
}

static bool is_double(const struct editor *e, uint32_t type)
{
    return is_of_kind(shape_of(e, type), KIND_FLOAT) && shape_of(e, type).bits == 64;
}

link_pass expand_double_steps;

void expand_double_steps(struct editor *e, const struct link_inputs *inputs)
{
    (void)inputs;
    FOR_INSTRUCTIONS (inst, e->m->section_end[SECTION_GLOBALS], e->m->end) {
        if (module_is_opencl_call(e->m, inst) && inst[4] == OpenCLstd_Mad && is_double(e, inst[1]))
            expand_mad(e, inst);
        else if (opcode_of(inst) == SpvOpGroupNonUniformAllEqual && is_double(e, type_of(e, inst[4])))
            expand_all_equal(e, inst);
    }
}
