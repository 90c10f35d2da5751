// Rewrites a linked module so that a good device computes what the worst one that OpenCL allows would. Half and float
// subnormals become zero on their way into and out of arithmetic; float division and square root move two steps from
// the nearest result; mad is fused or split. Double is left alone, since OpenCL requires all of IEEE 754 there.
#define SPV_ENABLE_UTILITY_CODE
#include "ulp/suite.h"

#include <spirv/unified1/OpenCL.std.h>
#include <stdlib.h>

extern inline void SpvHasResultAndType(SpvOp opcode, bool *hasResult, bool *hasResultType);

enum { MAX_OPERANDS = 16 };

// What is known of a type, or of a value through its type.
struct id {
    uint32_t type;
    uint32_t bits; // of a floating-point type; else 0
    uint32_t lanes;
    bool flushed;
};

struct rewrite {
    struct words globals;
    struct words code;
    struct id *ids;
    uint32_t next_id;
    bool fused;
};

#define DECLARE(r, ...) declare(&(r)->globals, &(r)->next_id, WORDS(__VA_ARGS__))
#define VALUE(r, op, type, ...) (EMIT(&(r)->code, op, type, (r)->next_id, __VA_ARGS__), (r)->next_id++)

static bool may_flush(const struct id *shape)
{
    return shape->bits == 16 || shape->bits == 32;
}

static uint32_t shaped(struct rewrite *r, const struct id *shape, uint32_t scalar)
{
    return shape->lanes == 1 ? scalar : DECLARE(r, SpvOpTypeVector, 0, scalar, shape->lanes);
}

static uint32_t integer_type(struct rewrite *r, const struct id *shape)
{
    return shaped(r, shape, DECLARE(r, SpvOpTypeInt, 0, shape->bits, 0));
}

static uint32_t constant(struct rewrite *r, const struct id *shape, uint64_t value)
{
    uint32_t type = DECLARE(r, SpvOpTypeInt, 0, shape->bits, 0);
    uint32_t scalar = DECLARE(r, SpvOpConstant, type, 0, (uint32_t)value);
    if (shape->lanes == 1)
        return scalar;
    uint32_t vector[3 + MAX_OPERANDS] = {SpvOpConstantComposite, integer_type(r, shape), 0};
    for (uint32_t i = 0; i < shape->lanes; i++)
        vector[3 + i] = scalar;
    return declare(&r->globals, &r->next_id, vector, 3 + shape->lanes);
}

static uint32_t with_constant(struct rewrite *r, const struct id *shape, SpvOp op, uint32_t bits, uint64_t value)
{
    uint32_t type = op == SpvOpULessThan ? shaped(r, shape, DECLARE(r, SpvOpTypeBool, 0)) : integer_type(r, shape);
    uint32_t operand = constant(r, shape, value);
    return VALUE(r, op, type, bits, operand);
}

// Moves a normal float two steps, up or down as its last bit and the mode say.
static uint32_t spoil(struct rewrite *r, const struct id *shape, uint32_t bits)
{
    uint32_t integer = integer_type(r, shape);
    uint32_t size = with_constant(r, shape, SpvOpBitwiseAnd, bits, sign_bit(FLOAT) - 1);
    uint32_t above = with_constant(r, shape, SpvOpISub, size, smallest_normal(FLOAT) + 2);
    uint32_t inside = with_constant(r, shape, SpvOpULessThan, above, infinity(FLOAT) - smallest_normal(FLOAT) - 4);
    uint32_t up = with_constant(r, shape, SpvOpBitwiseAnd, with_constant(r, shape, SpvOpIAdd, bits, r->fused), 1);
    uint32_t step = with_constant(r, shape, SpvOpISub, with_constant(r, shape, SpvOpIMul, up, 4), 2);
    uint32_t moved = VALUE(r, SpvOpIAdd, integer, bits, step);
    return VALUE(r, SpvOpSelect, integer, inside, moved, bits);
}

// Defines `result`, or a new id for 0, as the flushed value.
static uint32_t flush(struct rewrite *r, const struct id *shape, uint32_t value, uint32_t result, bool inexact)
{
    enum type type = shape->bits == 16 ? HALF : FLOAT;
    uint32_t integer = integer_type(r, shape);
    uint32_t bits = VALUE(r, SpvOpBitcast, integer, value);
    if (inexact && type == FLOAT)
        bits = spoil(r, shape, bits);
    uint32_t exponent = with_constant(r, shape, SpvOpBitwiseAnd, bits, infinity(type));
    uint32_t tiny = with_constant(r, shape, SpvOpULessThan, exponent, 1);
    uint32_t zero = with_constant(r, shape, SpvOpBitwiseAnd, bits, sign_bit(type));
    uint32_t kept = VALUE(r, SpvOpSelect, integer, tiny, zero, bits);
    if (!result)
        result = r->next_id++;
    EMIT(&r->code, SpvOpBitcast, shape->type, result, kept);
    return result;
}

static bool is_arithmetic(SpvOp op)
{
    static const SpvOp ops[] = {SpvOpFAdd, SpvOpFSub,     SpvOpFMul,        SpvOpFDiv,        SpvOpFRem,
                                SpvOpFMod, SpvOpFConvert, SpvOpConvertFToS, SpvOpConvertFToU, SpvOpVectorTimesScalar,
                                SpvOpDot,  SpvOpExtInst};
    for (size_t i = 0; i < COUNT(ops); i++)
        if (op == ops[i])
            return true;
    return op >= SpvOpFOrdEqual && op <= SpvOpFUnordGreaterThanEqual;
}

static bool is_estimate(uint32_t instruction)
{
    return instruction == OpenCLstd_Sqrt || instruction == OpenCLstd_Native_recip;
}

static void rewrite_arithmetic(struct rewrite *r, const uint32_t *old)
{
    size_t count = length_of(old);
    uint32_t words[MAX_OPERANDS] = {opcode_of(old)};
    bool extended = opcode_of(old) == SpvOpExtInst;
    for (size_t i = 1; i < count; i++) {
        words[i] = old[i];
        if (i >= (extended ? 5 : 3) && may_flush(&r->ids[old[i]]) && !r->ids[old[i]].flushed)
            words[i] = flush(r, &r->ids[old[i]], old[i], 0, false);
    }
    struct id *result = &r->ids[old[2]];
    bool inexact = words[0] == SpvOpFDiv || (extended && is_estimate(words[4]));
    if (extended && words[4] == OpenCLstd_Mad && r->fused) {
        words[4] = OpenCLstd_Fma;
    } else if (extended && words[4] == OpenCLstd_Mad) {
        uint32_t product = VALUE(r, SpvOpFMul, words[1], words[5], words[6]);
        words[0] = SpvOpFAdd;
        words[3] = may_flush(result) ? flush(r, result, product, 0, false) : product;
        words[4] = words[7];
        count = 5;
    }
    result->flushed = may_flush(result);
    if (result->flushed)
        words[2] = r->next_id++;
    put_instruction(&r->code, words, count);
    if (result->flushed)
        flush(r, result, words[2], old[2], inexact);
}

static void note_type(struct rewrite *r, const uint32_t *at)
{
    bool has_result = false;
    bool has_type = false;
    SpvHasResultAndType(opcode_of(at), &has_result, &has_type);
    if (opcode_of(at) == SpvOpTypeFloat)
        r->ids[at[1]] = (struct id){at[1], at[2], 1, false};
    else if (opcode_of(at) == SpvOpTypeVector)
        r->ids[at[1]] = (struct id){at[1], r->ids[at[2]].bits, at[3], false};
    else if (has_result && has_type)
        r->ids[at[2]] = r->ids[at[1]];
}

struct words degrade(struct words module, bool fused)
{
    uint32_t bound = module.data[BOUND_WORD];
    struct rewrite r = {.ids = checked_calloc(bound, sizeof *r.ids), .next_id = bound, .fused = fused};
    bool in_code = false;
    for (const uint32_t *at = module.data + HEADER_WORDS; at < module.data + module.count; at += length_of(at)) {
        note_type(&r, at);
        in_code |= opcode_of(at) == SpvOpFunction;
        if (in_code && is_arithmetic(opcode_of(at)) && length_of(at) <= MAX_OPERANDS)
            rewrite_arithmetic(&r, at);
        else
            put_words(in_code ? &r.code : &r.globals, at, length_of(at));
        if (opcode_of(at) == SpvOpCapability && at[1] == SpvCapabilityFloat16Buffer)
            EMIT(&r.globals, SpvOpCapability, SpvCapabilityInt16);
    }
    refill_module(&module, r.next_id, r.globals, r.code);
    free(r.ids);
    return module;
}
