// The instructions that move or combine the lanes of a vector, or the bits of an integer.
#include "passes/builtins/makers.h"

static bool is_shuffle(const struct linker *l, const struct request *r)
{
    struct shape result = shape_of(l->e, r->result_type);
    struct shape source = shape_of(l->e, r->types[0]);
    struct shape mask = shape_of(l->e, r->types[r->count - 1]);
    return is_number(result) && is_number(source) && same_element(result, source) && source.lanes % 2 == 0 &&
           r->types[r->count - 2] == r->types[0] && is_of_kind(mask, KIND_INT) && mask.lanes == result.lanes;
}

// The low bits of a mask's lane choose a lane, and for shuffle2 the next bit chooses the vector.
uint32_t lower_shuffle(struct linker *l, const struct request *r)
{
    if (!is_shuffle(l, r))
        return 0;
    struct code f;
    begin_request(l, &f, r);
    uint32_t element = element_type(l->e, r->result_type);
    uint32_t lanes = shape_of(l->e, r->result_type).lanes;
    uint32_t source_lanes = shape_of(l->e, r->types[0]).lanes;
    uint32_t uint = scalar_type(l->e, KIND_INT, 32);
    uint32_t parts[MAX_LANES] = {0};
    for (uint32_t i = 0; i < lanes; i++) {
        uint32_t mask = emit_resize(&f, uint, emit_lane(&f, f.parameters[r->count - 1], i), false);
        uint32_t lane = EMIT(&f, SpvOpBitwiseAnd, uint, mask, uint_constant(l->e, source_lanes - 1));
        parts[i] = EMIT(&f, SpvOpVectorExtractDynamic, element, f.parameters[0], lane);
        if (r->number == OpenCLstd_Shuffle)
            continue;
        uint32_t second = EMIT(&f, SpvOpVectorExtractDynamic, element, f.parameters[1], lane);
        uint32_t both = EMIT(&f, SpvOpBitwiseAnd, uint, mask, uint_constant(l->e, 2 * source_lanes - 1));
        uint32_t is_first = EMIT(&f, SpvOpIEqual, scalar_type(l->e, KIND_BOOL, 0), both, lane);
        parts[i] = EMIT(&f, SpvOpSelect, element, is_first, parts[i], second);
    }
    return end_helper(&f, emit_vector(&f, 0, parts, lanes));
}

// Clang 22's back end passes OpenCL C's integers here, though SPIR-V wants bools. Their top bits count.
uint32_t lower_any_or_all(struct linker *l, const struct request *r)
{
    struct shape operand = shape_of(l->e, r->types[0]);
    struct shape result = shape_of(l->e, r->result_type);
    if (!is_value(operand) || operand.kind == KIND_FLOAT || !is_scalar(result) || result.kind != KIND_BOOL)
        return 0;
    struct code f;
    begin_request(l, &f, r);
    uint32_t truths = f.parameters[0];
    if (operand.kind == KIND_INT) {
        uint32_t type = vector_type(l->e, r->result_type, operand.lanes);
        truths = EMIT(&f, SpvOpSLessThan, type, truths, int_constant(l->e, r->types[0], 0));
    }
    return end_helper(&f, emit_fold(&f, 0, r->opcode == SpvOpAny ? SpvOpLogicalOr : SpvOpLogicalAnd, truths));
}

// Unlike popcount, it may give its result in another width.
uint32_t lower_bit_count(struct linker *l, const struct request *r)
{
    struct shape result = shape_of(l->e, r->result_type);
    if (!is_of_kind(result, KIND_INT) || result.lanes != shape_of(l->e, r->types[0]).lanes ||
        !library_has(l, "popcount", r->types[0], r->types, 1))
        return 0;
    struct code f;
    begin_request(l, &f, r);
    uint32_t count = emit_library_call(l, &f, "popcount", r->types[0], f.parameters, 1);
    return end_helper(&f, emit_resize(&f, r->result_type, count, false));
}

static bool is_dot(const struct linker *l, const struct request *r)
{
    struct shape result = shape_of(l->e, r->result_type);
    struct shape factor = shape_of(l->e, r->types[0]);
    return is_of_kind(result, KIND_INT) && result.lanes == 1 && is_of_kind(factor, KIND_INT) &&
           (factor.lanes > 1 || factor.bits == 32) && r->types[1] == r->types[0] &&
           (r->count == 2 || r->types[2] == r->result_type);
}

// One lane of a factor, in the width of the result. A scalar factor packs four bytes, the first in its low bits.
static uint32_t emit_factor(struct code *f, uint32_t factor, uint32_t lane, bool is_signed)
{
    uint32_t type = type_of(f->e, factor);
    uint32_t value = emit_lane(f, factor, lane);
    if (shape_of(f->e, type).lanes == 1) {
        uint32_t on_top = EMIT(f, SpvOpShiftLeftLogical, type, value, uint_constant(f->e, 24 - 8 * lane));
        uint32_t shift = is_signed ? SpvOpShiftRightArithmetic : SpvOpShiftRightLogical;
        value = EMIT(f, shift, type, on_top, uint_constant(f->e, 24));
    }
    return emit_resize(f, f->result_type, value, is_signed);
}

// Only the last addition saturates: SPIR-V leaves an overflow before it undefined.
uint32_t lower_integer_dot(struct linker *l, const struct request *r)
{
    if (!is_dot(l, r))
        return 0;
    bool first_signed = r->opcode != SpvOpUDot && r->opcode != SpvOpUDotAccSat;
    bool second_signed = r->opcode == SpvOpSDot || r->opcode == SpvOpSDotAccSat;
    uint32_t lanes = shape_of(l->e, r->types[0]).lanes;
    struct code f;
    begin_request(l, &f, r);
    uint32_t sum = 0;
    for (uint32_t i = 0; i < (lanes > 1 ? lanes : 4); i++) {
        uint32_t first = emit_factor(&f, f.parameters[0], i, first_signed);
        uint32_t second = emit_factor(&f, f.parameters[1], i, second_signed);
        uint32_t product = EMIT(&f, SpvOpIMul, r->result_type, first, second);
        sum = i ? EMIT(&f, SpvOpIAdd, r->result_type, sum, product) : product;
    }
    if (r->count == 3)
        sum = emit_extended(l, &f, first_signed ? OpenCLstd_SAdd_sat : OpenCLstd_UAdd_sat, r->result_type,
                            WORDS(sum, f.parameters[2]));
    return end_helper(&f, sum);
}
