// Arithmetic that flushes subnormals. A result is rounded as if the exponent had no lower end, and then becomes a zero
// of its sign if it is below 2^emin. x86's processors flush so.
#pragma once

#include <clc/bits.h>

HELPER bool has_zero_exponent(real x)
{
    return (to_bits(x) & INFINITY_BITS) == 0;
}

// x, or a zero of its sign if `is_tiny`.
HELPER real zero_if(bool is_tiny, real x)
{
    return from_bits(to_bits(x) & pick(is_tiny, SIGN_BIT, ~(bits)0));
}

HELPER real flushed(real x)
{
    return zero_if(has_zero_exponent(x), x);
}

// x, or for a subnormal x / 2^emin, which is normal.
HELPER real raised_if_subnormal(real x)
{
    return copy_sign(raised_if(has_zero_exponent(x), magnitude(x)), sign_bit(x));
}

// x 2^n, for a normal x and |n| < 2^(WIDTH - 2).
HELPER real scale_flushing(real x, sbits n)
{
    sbits e = exponent_of(x) + n;
    bits size =
        pick(e < EXPONENT_MIN, 0, pick(e > EXPONENT_BIAS, INFINITY_BITS, abs_bits(x) + ((bits)n << FRACTION_BITS)));
    return from_bits(size | sign_bit(x));
}

// The significand of a normal x, in [1, 2).
HELPER real significand(real x)
{
    return from_bits((to_bits(x) & FRACTION_MASK) | ONE_BITS);
}
