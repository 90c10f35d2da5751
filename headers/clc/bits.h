// A real by its bits. None of this is changed by a device that flushes subnormals, or by a compiler that assumes
// there are no NaNs or signed zeros.
#pragma once

#include <clc/real.h>

HELPER bits to_bits(real x)
{
    return __builtin_astype(x, bits);
}

HELPER real from_bits(bits b)
{
    return __builtin_astype(b, real);
}

// The bits of |x|. As integers they are ordered as |x| is, with NaNs above infinity.
HELPER sbits abs_bits(real x)
{
    return to_bits(x) & ~SIGN_BIT;
}

HELPER real magnitude(real x)
{
    return from_bits(abs_bits(x));
}

HELPER bits sign_bit(real x)
{
    return to_bits(x) & SIGN_BIT;
}

// x, negated if `sign` is SIGN_BIT.
HELPER real xor_sign(real x, bits sign)
{
    return from_bits(to_bits(x) ^ sign);
}

// |x| with that sign bit.
HELPER real copy_sign(real x, bits sign)
{
    return from_bits(abs_bits(x) | sign);
}

HELPER bool is_negative(real x)
{
    return (sbits)to_bits(x) < 0;
}

HELPER bool is_zero(real x)
{
    return abs_bits(x) == 0;
}

HELPER bool is_nan(real x)
{
    return abs_bits(x) > (sbits)INFINITY_BITS;
}

HELPER bool is_infinite(real x)
{
    return abs_bits(x) == INFINITY_BITS;
}

HELPER bool is_finite(real x)
{
    return abs_bits(x) < (sbits)INFINITY_BITS;
}

// Subtracting 1 wraps zero to the top, so one unsigned comparison tests both ends.
HELPER bool is_finite_nonzero(real x)
{
    return (bits)abs_bits(x) - 1 < INFINITY_BITS - 1;
}

HELPER bool is_finite_positive(real x)
{
    return to_bits(x) - 1 < INFINITY_BITS - 1;
}

// An integer that is ordered as x is, with both zeros at 0.
HELPER sbits ordered_bits(real x)
{
    return is_negative(x) ? -abs_bits(x) : abs_bits(x);
}

// x < y, also between subnormals.
HELPER bool is_less(real x, real y)
{
    return CLC_HAS_SUBNORMALS ? x < y : !is_nan(x) & !is_nan(y) & (ordered_bits(x) < ordered_bits(y));
}

// |x|^2 <= 2^-(P + 1), so that x + c x^3 rounds to x for any |c| <= 1/2.
HELPER bool is_tiny(real x)
{
    return abs_bits(x) < abs_bits(BY_PRECISION(0x1p-13, 0x1p-27));
}

// f(x) from y = f(|x|), for an odd f(x) = x + O(x^3). A tiny x is returned as it is where the device may flush it.
HELPER real odd_extension(real x, real y)
{
    return pick(!CLC_SUBNORMALS && is_tiny(x), x, xor_sign(y, sign_bit(x)));
}

// +-1 for a finite, nonzero x, and otherwise x. Plain arithmetic on that gives the right zero, infinity or NaN on any
// device.
HELPER real sign_or_special(real x)
{
    return pick(is_finite_nonzero(x), copy_sign(1, sign_bit(x)), x);
}

HELPER sbits minimum(sbits a, sbits b)
{
    return a < b ? a : b;
}

HELPER sbits maximum(sbits a, sbits b)
{
    return a > b ? a : b;
}

HELPER sbits clamped(sbits a, sbits low, sbits high)
{
    return minimum(maximum(a, low), high);
}

// min(|x|, limit). A NaN stays one, here and in clamped(), and so reaches the result by itself.
HELPER real clamped_abs(real x, real limit)
{
    return pick(limit < magnitude(x), limit, magnitude(x));
}

HELPER real clamped(real x, real low, real high)
{
    real raised = pick(low > x, low, x);
    return pick(high < raised, high, raised);
}

// x kept within [low, high], and 0 for a NaN, which fails the first comparison.
HELPER real saturate(real x, real low, real high)
{
    real number = low == 0 ? x : pick(x != x, 0, x), raised = pick(number > low, number, low);
    return pick(raised < high, raised, high);
}

// 2^n, for the exponents of normal numbers.
HELPER real power_of_two(sbits n)
{
    return from_bits(((bits)n << FRACTION_BITS) + ONE_BITS);
}

// The exponent of a normal x, and EXPONENT_MIN - 1 for a smaller one.
HELPER sbits exponent_of(real x)
{
    return (abs_bits(x) >> FRACTION_BITS) - EXPONENT_BIAS;
}

// For |x| < 2^(P - 2), x + SHIFTER lies in [2^(P - 1), 2^P), where the last bit is worth 1. So the sum rounds x to an
// integer n, and its bits are those of SHIFTER plus n.
#define SHIFTER (1.5 * INTEGER_THRESHOLD)

// n as a real, for |n| < 2^(P - 2). Double goes through SHIFTER, since many devices are slow to convert from 64 bits.
HELPER real to_real(sbits n)
{
    return BY_PRECISION((real)n, from_bits(to_bits(SHIFTER) + n) - SHIFTER);
}

// x, or x / 2^emin for a positive x that `is_subnormal`. That x is f * 2^emin with 0 <= f < 1, and with the exponent
// field of 1 its bits are those of 1 + f. Another x must not get that field, which could make a signalling NaN of it.
HELPER real raised_if(bool is_subnormal, real x)
{
    bits one = pick(is_subnormal, ONE_BITS, 0);
    return from_bits(to_bits(x) | one) - from_bits(one);
}
