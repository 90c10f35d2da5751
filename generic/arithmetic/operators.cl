// A program's own + - * and comparisons, as IEEE 754 defines them, for strict arithmetic on a device that does not.
// The plain instruction does the work unless an operand is near the subnormals; comparisons go by bits.
#include <clc/element.h>
#include <clc/operators.h>
#include <clc/stored.h>

#if CLC_HALF

// Float has over twice half's digits, so rounding twice is harmless, and no step is subnormal there.
EXPORT half __clc_OpFAdd(half a, half b)
{
    return to_half(unfolded_sum(from_half(a), from_half(b)));
}

EXPORT half __clc_OpFMul(half a, half b)
{
    return to_half(unfolded_product(from_half(a), from_half(b)));
}

#else

SLOW_PATH real gradual_add(real a, real b)
{
    return any_sum(a, b);
}

SLOW_PATH real gradual_multiply(real a, real b)
{
    return any_product(a, b);
}

EXPORT real __clc_OpFAdd(real a, real b)
{
    if (!CLC_HAS_SUBNORMALS && RARELY(may_flush_sum(a, b)))
        return gradual_add(a, b);
    return unfolded_sum(a, b);
}

EXPORT real __clc_OpFMul(real a, real b)
{
    if (!CLC_HAS_SUBNORMALS && RARELY(may_flush_product(a, b)))
        return gradual_multiply(a, b);
    return unfolded_product(a, b);
}

// The linker takes these where subnormals need no care.
EXPORT real __clc_unfolded_OpFAdd(real a, real b)
{
    return unfolded_sum(a, b);
}

EXPORT real __clc_unfolded_OpFSub(real a, real b)
{
    return unfolded_sum(a, xor_sign(b, SIGN_BIT));
}

EXPORT real __clc_unfolded_OpFMul(real a, real b)
{
    return unfolded_product(a, b);
}

#endif

EXPORT stored __clc_OpFNegate(stored x)
{
    return from_stored_bits(stored_bits(x) ^ STORED_SIGN_BIT);
}

EXPORT stored __clc_OpFSub(stored a, stored b)
{
    return __clc_OpFAdd(a, __clc_OpFNegate(b));
}

HELPER sword size_rank(element x)
{
    return without_top_bit(to_word(x));
}

// An integer that is ordered as x is, with both zeros at 0.
HELPER sword rank(element x)
{
    return pick(has_top_bit(to_word(x)), -size_rank(x), size_rank(x));
}

HELPER bool are_ordered(element a, element b)
{
    return (size_rank(a) <= (sword)ELEMENT_INFINITY) & (size_rank(b) <= (sword)ELEMENT_INFINITY);
}

// With a NaN, an ordered comparison is false and an unordered one is true.
#define COMPARISON(name, operator)                                                                                     \
    EXPORT bool __clc_OpFOrd##name(element a, element b)                                                               \
    {                                                                                                                  \
        return are_ordered(a, b) & (rank(a) operator rank(b));                                                         \
    }                                                                                                                  \
    EXPORT bool __clc_OpFUnord##name(element a, element b)                                                             \
    {                                                                                                                  \
        return !are_ordered(a, b) | (rank(a) operator rank(b));                                                        \
    }

COMPARISON(Equal, ==)
COMPARISON(NotEqual, !=)
COMPARISON(LessThan, <)
COMPARISON(LessThanEqual, <=)
COMPARISON(GreaterThan, >)
COMPARISON(GreaterThanEqual, >=)
