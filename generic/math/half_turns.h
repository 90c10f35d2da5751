// Angles in half turns. The leading terms of their sine and cosine, 3r and 1 - 4r^2, need no multiplication by pi;
// the polynomials make up the difference.
#pragma once

#include "half_turns.coef.h"
#include <clc/exponent.h>
#include <clc/polynomial.h>

// a = n / 2 + r exactly, with |r| <= 1/4. Only the two lowest bits of n are right.
typedef struct {
    real r;
    bits n;
} half_turns;

// For a >= 0. An infinity gives a NaN.
HELPER half_turns reduce_half_turns(real a)
{
    // Adding 2 * INTEGRAL rounds to an even integer. Of a larger number, which is one, it leaves 0 or a power of two.
    real rest = a - ((a + 2 * INTEGRAL) - 2 * INTEGRAL);
    real shifted = rest + SHIFTER / 2;
    return (half_turns){rest - (shifted - SHIFTER / 2), to_bits(shifted)};
}

// t.r * unit. Where the unit is large, that holds also if the reduction has flushed a subnormal x.
HELPER real rest_times(real x, half_turns t, real unit, bits sign)
{
    real r = pick(!PLAIN_SUBNORMALS && size_of(x) < (whole)UNIT_BIT, magnitude(x), t.r);
    return unit == 1 ? flip(t.r, sign) : enlarge(r, flip(unit, sign));
}

// sin(pi |x| + turns * pi / 2) * unit. A zero is a sum of opposites, and so positive.
HELPER pair turned_sine(real x, bits turns, real unit)
{
    half_turns t = reduce_half_turns(magnitude(x));
    bits n = t.n + turns;
    bool odd = (n & 1) != 0;
    bits sign = n << (WIDTH - 2) & SIGN_BIT;
    real r = rest_times(x, t, unit, sign);

    // sin(pi r) = 2r + r + r * polynomial, and cos(pi r) = 1 - 4z + z * polynomial.
    real v = pick(odd, r * t.r, r);
    pair head = fast_two_sum(pick(odd, flip(unit, sign), r + r), pick(odd, -4 * v, v));
    return (pair){head.hi, madd(v, EITHER_POLYNOMIAL(t.r * t.r, odd, COSPI_TAIL, SINPI_TAIL), head.lo)};
}
