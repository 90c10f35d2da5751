// A real by its 32-bit words. A GPU has 64-bit integers only as pairs of those, and a select of a double is two
// instructions, so signs and exponents are worked on in the high word alone. A float is its own high and low word.
#pragma once

#include <clc/primitives.h>

NATIVE real fabs(real x);
NATIVE real fmin(real x, real y);
NATIVE real fmax(real x, real y);
NATIVE real rint(real x);

#define HIGH_FRACTION_BITS (FRACTION_BITS - (WIDTH - 32))
#define HIGH_IMPLICIT_BIT (1U << HIGH_FRACTION_BITS)
#define HIGH_SIGN 0x80000000U
#define HIGH_EXPONENT (HIGH_SIGN - HIGH_IMPLICIT_BIT)

#if CLC_DOUBLE
typedef uint words VECTOR(2);

HELPER uint high_word(real x)
{
    return __builtin_astype(x, words).y;
}

HELPER uint low_word(real x)
{
    return __builtin_astype(x, words).x;
}

HELPER real with_high_word(real x, uint high)
{
    return __builtin_astype((words)(low_word(x), high), real);
}
#else
HELPER uint high_word(real x)
{
    return to_bits(x);
}

HELPER uint low_word(real x)
{
    return to_bits(x);
}

HELPER real with_high_word(real x, uint high)
{
    (void)x;
    return from_bits(high);
}
#endif

HELPER real from_high_word(uint high)
{
    return with_high_word((real)0, high);
}

// A choice between numbers whose low words are equal or do not matter. It takes that of b.
HELPER real pick_high(bool condition, real a, real b)
{
    return BY_PRECISION(pick(condition, a, b), with_high_word(b, pick(condition, high_word(a), high_word(b))));
}

// x, negated if the top bit of `word` is set.
HELPER real flipped(real x, uint word)
{
    return with_high_word(x, high_word(x) ^ (word & HIGH_SIGN));
}

// a with the sign of x, for an a that is not negative or has that sign already.
HELPER real signed_as(real a, real x)
{
    return with_high_word(a, high_word(a) | (high_word(x) & HIGH_SIGN));
}

// min(|x|, about limit), where a NaN stays one.
HELPER real capped(real x, real limit)
{
    return pick_high(fabs(x) > limit, limit, fabs(x));
}
