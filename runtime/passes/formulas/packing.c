// GLSL's packing of floats into the fields of a word, as fixed-point numbers, and its unpacking.
#include "passes/formulas/formulas.h"

struct fields {
    uint32_t count, bits;
    bool is_signed;
    double one; // the integer that stands for 1
};

static struct fields fields_of(const struct formula *g, uint32_t floats, uint32_t word)
{
    uint32_t n = g->inst[4];
    bool has_bytes = n == GLSLstd450PackSnorm4x8 || n == GLSLstd450PackUnorm4x8 || n == GLSLstd450UnpackSnorm4x8 ||
                     n == GLSLstd450UnpackUnorm4x8;
    bool is_signed = n == GLSLstd450PackSnorm4x8 || n == GLSLstd450PackSnorm2x16 || n == GLSLstd450UnpackSnorm4x8 ||
                     n == GLSLstd450UnpackSnorm2x16;
    struct fields fields = {has_bytes ? 4 : 2, has_bytes ? 8 : 16, is_signed, 0};
    fields.one = (1U << (fields.bits - is_signed)) - 1;
    struct shape s = module_shape(g->f.e->m, word);
    require(g, floats == value_type(g->f.e, KIND_FLOAT, 32, fields.count) && is_scalar(s) && s.kind == KIND_INT &&
                   s.bits == 32);
    return fields;
}

// round(clamp(x, -1 or 0, 1) one), to even. A signed field of a NaN is 0 too.
uint32_t write_pack(struct formula *g)
{
    struct editor *e = g->f.e;
    struct code *f = &g->f;
    uint32_t x = f->parameters[0];
    struct fields fields = fields_of(g, type_of(e, x), f->result_type);
    uint32_t low = number(g, fields.is_signed ? -1 : 0);
    uint32_t within = clamp(g, x, low, number(g, 1));
    if (fields.is_signed) {
        uint32_t is_nan = EMIT(f, SpvOpIsNan, value_type(e, KIND_BOOL, 0, fields.count), x);
        within = EMIT(f, SpvOpSelect, type_of(e, x), is_nan, float_constant(e, type_of(e, x), 0), within);
    }
    // From 2^23 on a float is an integer, so the sum rounds, and its low bits are those of the integer.
    uint32_t scaled = operate(g, SpvOpFMul, within, number(g, fields.one));
    uint32_t shifted = operate(g, SpvOpFAdd, scaled, number(g, 0x1.8p23));
    uint32_t words = emit_bitcast(f, value_type(e, KIND_INT, 32, fields.count), shifted);
    uint32_t word = scalar_type(e, KIND_INT, 32);
    uint32_t packed = emit_lane(f, words, 0);
    for (uint32_t i = 1; i < fields.count; i++)
        packed = EMIT(f, SpvOpBitFieldInsert, word, packed, emit_lane(f, words, i), uint_constant(e, i * fields.bits),
                      uint_constant(e, fields.bits));
    return emit_bitcast(f, f->result_type, packed);
}

// field / one, and at least -1.
uint32_t write_unpack(struct formula *g)
{
    struct editor *e = g->f.e;
    struct code *f = &g->f;
    struct fields fields = fields_of(g, f->result_type, type_of(e, f->parameters[0]));
    uint32_t word = scalar_type(e, KIND_INT, 32);
    uint32_t packed = emit_bitcast(f, word, f->parameters[0]);
    uint32_t lanes[4] = {0};
    for (uint32_t i = 0; i < fields.count; i++) {
        uint32_t field = EMIT(f, fields.is_signed ? SpvOpBitFieldSExtract : SpvOpBitFieldUExtract, word, packed,
                              uint_constant(e, i * fields.bits), uint_constant(e, fields.bits));
        lanes[i] = EMIT(f, SpvOpConvertSToF, g->element, field);
    }
    uint32_t whole = emit_vector(f, 0, lanes, fields.count);
    uint32_t x = operate(g, SpvOpFDiv, whole, number(g, fields.one));
    return fields.is_signed ? apply(g, OpenCLstd_Fmax, WORDS(x, number(g, -1))) : x;
}
