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

// Ordered as |x| is, with NaNs above infinity.
HELPER whole size_of(real x)
{
    return to_bits(x) & ~SIGN_BIT;
}

HELPER real magnitude(real x)
{
    return from_bits(size_of(x));
}

HELPER bits sign_of(real x)
{
    return to_bits(x) & SIGN_BIT;
}

// x, negated if `sign` is SIGN_BIT.
HELPER real flip(real x, bits sign)
{
    return from_bits(to_bits(x) ^ sign);
}

HELPER real with_sign(real x, bits sign)
{
    return from_bits(size_of(x) | sign);
}

HELPER bool is_negative(real x)
{
    return (whole)to_bits(x) < 0;
}

HELPER bool is_zero(real x)
{
    return size_of(x) == 0;
}

HELPER bool is_nan(real x)
{
    return size_of(x) > (whole)INFINITY_BITS;
}

HELPER bool is_infinite(real x)
{
    return size_of(x) == INFINITY_BITS;
}

HELPER bool is_finite(real x)
{
    return size_of(x) < (whole)INFINITY_BITS;
}

// Finite and not zero.
HELPER bool is_ordinary(real x)
{
    return (bits)size_of(x) - 1 < INFINITY_BITS - 1;
}

// Finite and above zero.
HELPER bool is_positive(real x)
{
    return to_bits(x) - 1 < INFINITY_BITS - 1;
}

// Ordered as x is, with both zeros at 0.
HELPER whole rank_of(real x)
{
    return is_negative(x) ? -size_of(x) : size_of(x);
}

// x < y, also between subnormals.
HELPER bool is_less(real x, real y)
{
    return CLC_SUBNORMALS ? x < y : !is_nan(x) & !is_nan(y) & (rank_of(x) < rank_of(y));
}

// So small that a function which starts as x + c * x^3 rounds to x.
HELPER bool is_tiny(real x)
{
    return size_of(x) < size_of(BY_PRECISION(0x1p-13, 0x1p-27));
}

// An odd function that starts as x, from its value y at |x|. Only a device that flushes needs help with a tiny x.
HELPER real odd_result(real x, real y)
{
    return pick(!CLC_SUBNORMALS && is_tiny(x), x, flip(y, sign_of(x)));
}

// +-1 in place of an ordinary x: plain arithmetic on that gives the right zero, infinity or NaN on any device.
HELPER real stand_in(real x)
{
    return pick(is_ordinary(x), with_sign(1, sign_of(x)), x);
}

HELPER whole least(whole a, whole b)
{
    return a < b ? a : b;
}

HELPER whole greatest(whole a, whole b)
{
    return a > b ? a : b;
}

HELPER whole bound(whole a, whole low, whole high)
{
    return least(greatest(a, low), high);
}

// The lesser of |x| and the limit. A NaN stays one, here and in bound(), and so reaches the result by itself.
HELPER real capped(real x, real limit)
{
    return pick(limit < magnitude(x), limit, magnitude(x));
}

HELPER real bound(real x, real low, real high)
{
    real raised = pick(low > x, low, x);
    return pick(high < raised, high, raised);
}

// 2^n, for the exponents of normal numbers.
HELPER real power_of_two(whole n)
{
    return from_bits(((bits)n << FRACTION_BITS) + ONE_BITS);
}

// The exponent of a normal x, and EXPONENT_MIN - 1 for a smaller one.
HELPER whole exponent_of(real x)
{
    return (size_of(x) >> FRACTION_BITS) - EXPONENT_BIAS;
}

// A sum with this number has no fraction bits, and holds the other term, rounded, in its low bits.
#define SHIFTER (1.5 * INTEGRAL)

// An integer below INTEGRAL / 2 as a real. Many devices are slow to convert from 64 bits.
HELPER real to_real(whole n)
{
    return BY_PRECISION((real)n, from_bits(to_bits(SHIFTER) + n) - SHIFTER);
}
