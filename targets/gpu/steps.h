// The steps in which GPUs differ. primitives-real.cl and estimates.cl have them for any GPU, and a target that is
// based on this one replaces those for which it has instructions.
#pragma once

#include "words.h"
#include <clc/exponent.h>
#include <clc/polynomial.h>

// The value m * 2^e. A structure with padding would be copied through memory.
typedef struct __attribute__((packed, aligned(4))) {
    real m;
    int e;
} unpacked;

// x 2^n, rounded once. x is within 2^+-2P, or is zero, infinite or a NaN, and |n| <= SCALE_MAX.
PRIMITIVE real times_power_of_two(real x, int n);

// |x| = m 2^e, with m in [L, 2L) for an L from 1/2 to 2 that the target chooses. Zero and infinity give themselves or
// a NaN.
PRIMITIVE unpacked normalised(real x);

// x kept within about +-limit, where a NaN stays one.
PRIMITIVE real limited(real x, real limit);

// The logarithm of a zero, an infinity, a negative number or a NaN.
PRIMITIVE real special_logarithm(real x);

// a^(-2/3) for a normal a > 0: within 2^-16, and within 2^-20 for an a from 1/2 to 16.
PRIMITIVE float minus_two_thirds_power(float a);

#if CLC_DOUBLE
PRIMITIVE float reciprocal(float x);
PRIMITIVE float inverse_root_estimate(float x);
#endif

// These two are as reciprocal() and inverse_root_estimate(), for an x within float's range. Double starts from float's
// instruction, and takes one step of the third order.
HELPER real near_reciprocal(real x)
{
    real y = reciprocal((float)x), e = fma(-x, y, 1);
    return WIDTH == 32 ? y : fma(y, fma(e, e, e), y);
}

HELPER real near_inverse_root(real x)
{
    real y = inverse_root_estimate((float)x), e = fma(-x * y, y, 1);
    return WIDTH == 32 ? y : fma(y * e, fma(e, 0.375, 0.5), y);
}

// A subnormal x times 2^SUBNORMAL_STEP is normal.
#define SUBNORMAL_STEP BY_PRECISION(32, 64)

// x = m 2^e, with a normal m unless x is zero. A negative x may overflow.
HELPER unpacked clear_of_subnormals(real x)
{
    bool tiny = x < power_of_two(EXPONENT_MIN);
    real factor = power_of_two(SUBNORMAL_STEP);
    return (unpacked){BY_PRECISION(pick(tiny, x * factor, x), x * pick_high(tiny, factor, 1)),
                      pick(tiny, -SUBNORMAL_STEP, 0)};
}

// u's value as m 2^e, with m from about `low` to twice that, for a normal u.m > 0.
HELPER unpacked around_one(unpacked u, real low)
{
    uint field = (high_word(u.m) - high_word(low)) & -HIGH_IMPLICIT_BIT;
    return (unpacked){with_high_word(u.m, high_word(u.m) - field), u.e + ((int)field >> HIGH_FRACTION_BITS)};
}

// f(x) from y = f(|x|), for an f(x) = x + O(x^3) whose last step corrects a quotient. A tiny x is returned as it is
// where the device may flush that correction.
HELPER real odd_result(real x, real y)
{
    return pick(MAY_FLUSH_STEPS && fabs(x) < power_of_two(TINY_EXPONENT), x, flipped(y, high_word(x)));
}

// A result that can be subnormal is worked out this many times as large, so that no step before the last is.
#define UNIT power_of_two(PRECISION + 16)

// y / UNIT, negated if the top bit of `word` is set.
HELPER real from_units(real y, uint word)
{
    return y * flipped(1 / UNIT, word);
}
