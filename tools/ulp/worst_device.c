// Rewrites a linked module so that a good device computes what the worst one that OpenCL allows would. Half and float
// subnormals become zero on their way into and out of arithmetic; float division and roots move two steps from
// the nearest result; mad is fused or split. Double is left alone, since OpenCL requires all of IEEE 754 there.
#include "measure/editing.h"
#include "ulp/suite.h"

struct rewrite {
    struct code f;         // what replaces the current instruction
    struct id_map flushed; // the results that need no more flushing
    bool fused;
};

static bool may_flush(const struct editor *e, uint32_t type)
{
    struct shape s = shape_of(e, type);
    return is_of_kind(s, KIND_FLOAT) && s.bits < 64;
}

static uint32_t with_constant(struct code *f, uint32_t opcode, uint32_t bits, uint64_t value)
{
    uint32_t integer = type_of(f->e, bits);
    uint32_t type = opcode == SpvOpULessThan ? value_type(f->e, KIND_BOOL, 0, shape_of(f->e, integer).lanes) : integer;
    uint32_t operand = int_constant(f->e, integer, value);
    return EMIT(f, opcode, type, bits, operand);
}

// Moves a normal float two steps, up or down as its last bit and the mode say.
static uint32_t spoil(struct rewrite *r, uint32_t bits)
{
    struct code *f = &r->f;
    uint32_t integer = type_of(f->e, bits);
    uint32_t size = with_constant(f, SpvOpBitwiseAnd, bits, sign_bit(FLOAT) - 1);
    uint32_t above = with_constant(f, SpvOpISub, size, smallest_normal(FLOAT) + 2);
    uint32_t inside = with_constant(f, SpvOpULessThan, above, infinity(FLOAT) - smallest_normal(FLOAT) - 4);
    uint32_t up = with_constant(f, SpvOpBitwiseAnd, with_constant(f, SpvOpIAdd, bits, r->fused), 1);
    uint32_t step = with_constant(f, SpvOpISub, with_constant(f, SpvOpIMul, up, 4), 2);
    uint32_t moved = EMIT(f, SpvOpIAdd, integer, bits, step);
    return EMIT(f, SpvOpSelect, integer, inside, moved, bits);
}

// Defines `result`, or a new id for 0, as the flushed value.
static uint32_t flush(struct rewrite *r, uint32_t value, uint32_t result, bool inexact)
{
    struct code *f = &r->f;
    uint32_t real = type_of(f->e, value);
    struct shape s = shape_of(f->e, real);
    enum type type = s.bits == 16 ? HALF : FLOAT;
    uint32_t integer = value_type(f->e, KIND_INT, s.bits, s.lanes);
    uint32_t bits = emit_bitcast(f, integer, value);
    if (inexact && type == FLOAT)
        bits = spoil(r, bits);
    uint32_t exponent = with_constant(f, SpvOpBitwiseAnd, bits, infinity(type));
    uint32_t tiny = with_constant(f, SpvOpULessThan, exponent, 1);
    uint32_t zero = with_constant(f, SpvOpBitwiseAnd, bits, sign_bit(type));
    uint32_t kept = EMIT(f, SpvOpSelect, integer, tiny, zero, bits);
    return emit_as(f, result, SpvOpBitcast, real, &kept, 1);
}

static bool is_arithmetic(uint32_t opcode)
{
    static const uint32_t opcodes[] = {
        SpvOpFAdd,     SpvOpFSub,        SpvOpFMul,        SpvOpFDiv, SpvOpFRem,    SpvOpFMod,
        SpvOpFConvert, SpvOpConvertFToS, SpvOpConvertFToU, SpvOpDot,  SpvOpExtInst, SpvOpVectorTimesScalar,
    };
    for (size_t i = 0; i < COUNT_OF(opcodes); i++)
        if (opcode == opcodes[i])
            return true;
    return opcode >= SpvOpFOrdEqual && opcode <= SpvOpFUnordGreaterThanEqual;
}

static bool is_call_of(const uint32_t *inst, uint32_t instruction)
{
    return opcode_of(inst) == SpvOpExtInst && inst[4] == instruction;
}

// A copy of the instruction, with its operands flushed.
static uint32_t *flush_operands(struct rewrite *r, const uint32_t *inst)
{
    struct editor *e = r->f.e;
    struct words copy = {0};
    struct words positions = {0};
    words_add(e->c, &copy, inst, length_of(inst));
    find_id_operands(e->c, e->m, inst, &positions);
    for (uint32_t i = 0; i < positions.count; i++) {
        uint32_t *operand = &copy.items[positions.items[i]];
        if (may_flush(e, type_of(e, *operand)) && !id_map_get(&r->flushed, *operand))
            *operand = flush(r, *operand, 0, false);
    }
    return copy.items;
}

static bool is_inverse_root(const struct editor *e, const uint32_t *inst)
{
    return (is_call_of(inst, OpenCLstd_Native_rsqrt) || is_call_of(inst, OpenCLstd_Rsqrt)) && may_flush(e, inst[1]);
}

// The host's own native_rsqrt may have any error. The targets that use it assume that of rsqrt.
static uint32_t emit_nearest_inverse_root(struct code *f, const uint32_t *inst)
{
    uint32_t wide = value_type(f->e, KIND_FLOAT, 64, shape_of(f->e, inst[1]).lanes);
    uint32_t x = EMIT(f, SpvOpFConvert, wide, inst[5]);
    uint32_t inverse = EMIT(f, SpvOpExtInst, wide, inst[3], OpenCLstd_Rsqrt, x);
    return EMIT(f, SpvOpFConvert, inst[1], inverse);
}

static void rewrite_arithmetic(struct rewrite *r, const uint32_t *old)
{
    struct code *f = &r->f;
    uint32_t *inst = flush_operands(r, old);
    uint32_t type = inst[1];
    bool flushes = may_flush(f->e, type);
    uint32_t value = flushes ? 0 : old[2];
    if (is_call_of(inst, OpenCLstd_Mad) && r->fused)
        inst[4] = OpenCLstd_Fma;
    if (is_call_of(inst, OpenCLstd_Mad)) {
        uint32_t product = EMIT(f, SpvOpFMul, type, inst[5], inst[6]);
        product = flushes ? flush(r, product, 0, false) : product;
        value = emit_as(f, value, SpvOpFAdd, type, WORDS(product, inst[7]));
    } else if (is_inverse_root(f->e, inst)) {
        value = emit_nearest_inverse_root(f, inst);
    } else {
        value = emit_as(f, value, opcode_of(inst), type, inst + 3, length_of(inst) - 3);
    }
    if (flushes) {
        bool estimate =
            is_call_of(inst, OpenCLstd_Sqrt) || is_call_of(inst, OpenCLstd_Native_recip) || is_inverse_root(f->e, inst);
        flush(r, value, old[2], estimate || opcode_of(inst) == SpvOpFDiv);
        id_map_set(f->e->c, &r->flushed, old[2], 1);
    }
}

static void rewrite_module(struct editor *e, const void *fused)
{
    struct rewrite r = {.fused = *(const bool *)fused};
    FOR_INSTRUCTIONS (inst, e->m->section_end[SECTION_GLOBALS], e->m->end) {
        if (!is_arithmetic(opcode_of(inst)))
            continue;
        r.f = (struct code){.e = e};
        rewrite_arithmetic(&r, inst);
        replace_with_code(inst, &r.f);
    }
}

struct words degrade(struct words module, bool fused)
{
    return edit_module(module, rewrite_module, &fused);
}
