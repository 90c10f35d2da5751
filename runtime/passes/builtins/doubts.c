#include "passes/builtins/doubts.h"

#include "passes/builtins/lower.h"

struct format {
    int precision, emin;
};

static struct format format_of(const struct editor *e, uint32_t value)
{
    return shape_of(e, type_of(e, value)).bits == 64 ? (struct format){53, -1022} : (struct format){24, -126};
}

static int larger(int a, int b)
{
    return a > b ? a : b;
}

static struct doubtful result(uint32_t id, int doubt, bool is_zeroed)
{
    return (struct doubtful){id, doubt, NO_DOUBT, .is_zeroed = is_zeroed};
}

// Returns false unless `lane` is a constant that is zero or normal.
static bool add_literal_lane(const uint32_t *lane, struct format format, struct doubtful *x)
{
    if (!lane || opcode_of(lane) != SpvOpConstant || length_of(lane) < 4)
        return false;
    uint32_t size = lane[length_of(lane) - 1] << 1;
    bool is_zero = !size && (length_of(lane) == 4 || !lane[3]);
    int exponent = (int)(size >> (format.precision % 32)) + format.emin - 1;
    x->least = is_zero ? NO_DOUBT : exponent < x->least ? exponent : x->least;
    x->most = larger(x->most, exponent + 1);
    x->only_grows &= is_zero || exponent >= 0;
    return is_zero || (exponent >= format.emin && exponent <= 1 - format.emin);
}

struct doubtful doubtful_operand(struct linker *l, uint32_t id, uint32_t source, bool may_be_subnormal)
{
    struct format format = format_of(l->e, id);
    const uint32_t *inst = unhidden_definition(l->c, l->user, source);
    uint32_t opcode = inst ? opcode_of(inst) : SpvOpUndef;
    bool is_vector = opcode == SpvOpConstantComposite && length_of(inst) > 3;
    struct doubtful x = {id, NO_DOUBT, ANY_DOUBT, NO_DOUBT, .is_zeroed = true, .is_literal = true, .only_grows = true};
    for (uint32_t i = 0; x.is_literal && i < (is_vector ? length_of(inst) - 3 : 1); i++)
        x.is_literal = add_literal_lane(is_vector ? module_definition(l->user, inst[3 + i]) : inst, format, &x);
    if (x.is_literal)
        return x;
    may_be_subnormal &= opcode != SpvOpConvertSToF && opcode != SpvOpConvertUToF && opcode != SpvOpConstantNull;
    x = result(id, may_be_subnormal ? format.emin : NO_DOUBT, true);
    x.is_operand = true;
    return x;
}

// An instruction of OpenCL.std, or in a shader its twin, that stays the device's.
static uint32_t emit_on_device(struct tester *t, uint32_t number, const uint32_t *operands, uint32_t count)
{
    struct linker *l = t->l;
    l->keeps_instructions = true;
    uint32_t id = emit_extended(l, t->f, number, type_of(l->e, *operands), operands, count);
    l->keeps_instructions = false;
    return id;
}

static void require(struct tester *t, uint32_t opcode, uint32_t a, uint32_t b)
{
    struct editor *e = t->l->e;
    uint32_t lanes = shape_of(e, type_of(e, a)).lanes;
    uint32_t type = value_type(e, KIND_BOOL, 0, lanes);
    uint32_t holds = EMIT(t->f, opcode, type, a, b);
    t->passed[lanes] = t->passed[lanes] ? EMIT(t->f, SpvOpLogicalAnd, type, t->passed[lanes], holds) : holds;
}

// 2^exponent in each lane of `type`.
static uint32_t power_of_two(struct editor *e, uint32_t type, struct format format, int exponent)
{
    uint32_t high = (uint32_t)(exponent - format.emin + 1) << (format.precision % 32 - 1);
    const uint32_t words[] = {0, high};
    uint32_t count = shape_of(e, type).bits / 32U;
    uint32_t scalar = shared_global(e, SpvOpConstant, element_type(e, type), words + 2 - count, count);
    return splat_constant(e, scalar, shape_of(e, type).lanes);
}

// A zero fails the test, and so does a NaN, which may be the product of an infinity and a flushed number.
static void test_size(struct tester *t, struct doubtful *x)
{
    struct format format = format_of(t->l->e, x->id);
    x->least = x->is_zeroed ? format.emin : x->doubt;
    x->doubt = NO_DOUBT;
    uint32_t size = emit_on_device(t, OpenCLstd_Fabs, &x->id, 1);
    require(t, SpvOpFOrdGreaterThan, size, power_of_two(t->l->e, type_of(t->l->e, x->id), format, x->least));
}

// An operand's bits tell a zero from a subnormal. Doubling them drops the sign, and subtracting 1 wraps zero to the
// top.
static void test_bits(struct tester *t, struct doubtful *x)
{
    struct editor *e = t->l->e;
    struct shape s = shape_of(e, type_of(e, x->id));
    uint32_t type = value_type(e, KIND_INT, s.bits, s.lanes);
    uint32_t one = int_constant(e, type, 1);
    uint32_t bits = emit_bitcast(t->f, type, x->id);
    uint32_t doubled = EMIT(t->f, SpvOpShiftLeftLogical, type, bits, one);
    uint32_t below = EMIT(t->f, SpvOpISub, type, doubled, one);
    require(t, SpvOpUGreaterThanEqual, below, int_constant(e, type, (1ULL << format_of(e, x->id).precision) - 1));
    x->doubt = NO_DOUBT;
}

void remove_doubt(struct tester *t, struct doubtful *x)
{
    // A shader may have doubles and no 64-bit integers.
    bool has_bits = format_of(t->l->e, x->id).precision < 32 || !t->l->user->is_shader;
    if (x->doubt != NO_DOUBT)
        (x->is_operand && has_bits ? test_bits : test_size)(t, x);
}

// A term up to 2^doubt is at most a quarter of the last bit of a term from 2^(doubt + P + 2) on, and is rounded away
// whether it is right or not. Nor can the sum with such a term be subnormal.
static int absorbing_size(struct format format, int doubt)
{
    return larger(doubt, format.emin) + format.precision + 2;
}

static bool absorbs(struct format format, const struct doubtful *large, int doubt)
{
    return large->doubt == NO_DOUBT && large->least >= absorbing_size(format, doubt);
}

// Each sum raises the size that its result must have. With a test of every second, a float needs 2^-74 at most.
static void limit_doubt(struct tester *t, struct doubtful *x)
{
    struct format format = format_of(t->l->e, x->id);
    if (x->doubt > absorbing_size(format, format.emin))
        test_size(t, x);
}

struct doubtful tested_sum(struct tester *t, uint32_t opcode, struct doubtful *a, struct doubtful *b)
{
    struct format format = format_of(t->l->e, a->id);
    uint32_t id = EMIT(t->f, opcode, type_of(t->l->e, a->id), a->id, b->id);
    if (absorbs(format, a, b->doubt) || absorbs(format, b, a->doubt))
        return result(id, NO_DOUBT, true);
    limit_doubt(t, a);
    limit_doubt(t, b);
    int doubt = larger(a->doubt, b->doubt);
    return doubt == NO_DOUBT ? result(id, format.emin, true) : result(id, absorbing_size(format, doubt), false);
}

// The doubt of the exact product of `literal` and `x`.
static int scaled_doubt(struct format format, const struct doubtful *literal, const struct doubtful *x)
{
    return x->doubt == ANY_DOUBT ? ANY_DOUBT : larger(x->doubt + literal->most, format.emin);
}

// A zero or a NaN passes through any number of products, so a test of the last is enough.
struct doubtful tested_product(struct tester *t, struct doubtful *a, struct doubtful *b)
{
    struct format format = format_of(t->l->e, a->id);
    uint32_t id = EMIT(t->f, SpvOpFMul, type_of(t->l->e, a->id), a->id, b->id);
    if (a == b && 2 * a->doubt <= format.emin)
        return result(id, format.emin, a->is_zeroed);
    struct doubtful *literal = a->is_literal ? a : b;
    struct doubtful *other = a->is_literal ? b : a;
    bool is_scaled = literal->is_literal && (other->is_zeroed || scaled_doubt(format, literal, other) < -64);
    if (is_scaled && other->doubt != NO_DOUBT)
        return result(id, scaled_doubt(format, literal, other), other->is_zeroed);
    for (struct doubtful *x = a; x; x = x == b ? NULL : b)
        if (!x->is_zeroed)
            remove_doubt(t, x);
    if (a->doubt != NO_DOUBT || b->doubt != NO_DOUBT)
        return result(id, ANY_DOUBT, true);
    return result(id, literal->is_literal && literal->only_grows ? NO_DOUBT : format.emin, true);
}

struct doubtful tested_dot(struct tester *t, struct doubtful *a, struct doubtful *b)
{
    struct doubtful products = tested_product(t, a, b);
    limit_doubt(t, &products);
    struct doubtful sum = products;
    sum.id = emit_lane(t->f, products.id, 0);
    for (uint32_t i = 1; i < shape_of(t->l->e, type_of(t->l->e, products.id)).lanes; i++) {
        struct doubtful term = products;
        term.id = emit_lane(t->f, products.id, i);
        sum = tested_sum(t, SpvOpFAdd, &sum, &term);
    }
    return sum;
}

// The result shows neither a flushed factor beside a huge one, nor a flushed term that would have broken a tie.
struct doubtful tested_fma(struct tester *t, struct doubtful *a, struct doubtful *b, struct doubtful *c)
{
    struct format format = format_of(t->l->e, a->id);
    uint32_t id = emit_on_device(t, OpenCLstd_Fma, WORDS(a->id, b->id, c->id));
    remove_doubt(t, c);
    struct doubtful *literal = a->is_literal ? a : b;
    int doubt = literal->is_literal ? scaled_doubt(format, literal, a->is_literal ? b : a) : ANY_DOUBT;
    // A product that cancels `c` has 2P bits.
    if (doubt != ANY_DOUBT && absorbs(format, c, doubt + format.precision))
        return result(id, NO_DOUBT, true);
    if (doubt <= absorbing_size(format, format.emin) && larger(a->doubt, b->doubt) != NO_DOUBT)
        return result(id, absorbing_size(format, doubt), false);
    remove_doubt(t, a);
    remove_doubt(t, b);
    return result(id, format.emin, true);
}

static bool outweighs(const struct doubtful *large, const struct doubtful *x)
{
    return large->doubt == NO_DOUBT &&
           (x->doubt == NO_DOUBT || large->least > x->doubt || (x->is_operand && large->least != NO_DOUBT));
}

uint32_t tested_comparison(struct tester *t, uint32_t opcode, uint32_t type, struct doubtful *a, struct doubtful *b)
{
    // The test of a computed value often serves for both.
    while (!outweighs(a, b) && !outweighs(b, a))
        test_size(t, a->doubt > b->doubt ? a : b);
    return EMIT(t->f, opcode, type, a->id, b->id);
}

uint32_t emit_verdict(struct tester *t)
{
    uint32_t truth = scalar_type(t->l->e, KIND_BOOL, 0);
    uint32_t verdict = 0;
    for (uint32_t lanes = 1; lanes <= MAX_LANES; lanes++) {
        uint32_t all = t->passed[lanes];
        if (all && lanes > 1)
            all = emit_fold(t->f, 0, SpvOpLogicalAnd, all);
        verdict = all && verdict ? EMIT(t->f, SpvOpLogicalAnd, truth, verdict, all) : all | verdict;
    }
    return verdict;
}
