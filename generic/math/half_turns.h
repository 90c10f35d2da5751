// Angles in half turns. With |x| = n / 2 + r and z = r^2 <= 1/16,
//     sin(pi r) = 3r + r p(z), and cos(pi r) = 1 - 4z + z q(z).
// 3 and 4 stand for pi and pi^2 / 2, since their products are exact as pairs; p and q make up the difference.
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
    // Adding 2^P rounds a to an even integer, so rest = a modulo 2, in [-1, 1]. An a >= 2^P is even, and leaves 0 or a
    // power of two that is even too. SHIFTER / 2 then rounds to a multiple of 1/2.
    real rest = a - ((a + 2 * INTEGER_THRESHOLD) - 2 * INTEGER_THRESHOLD);
    real shifted = rest + SHIFTER / 2;
    return (half_turns){rest - (shifted - SHIFTER / 2), to_bits(shifted)};
}

// t.r * unit, negated by `sign`. Where the unit is large, that holds also if the reduction has flushed a subnormal x.
HELPER real scaled_rest(real x, half_turns t, real unit, bits sign)
{
    real r = pick(!PLAIN_SUBNORMALS && abs_bits(x) < (sbits)IMPLICIT_BIT, magnitude(x), t.r);
    return unit == 1 ? xor_sign(t.r, sign) : scale_up(r, xor_sign(unit, sign));
}

// sin(pi |x| + quadrants * pi / 2) * unit. n modulo 4 chooses sin, cos, -sin or -cos of pi r. A zero is a sum of
// opposites, and so positive.
HELPER pair sinpi_in_quadrant(real x, bits quadrants, real unit)
{
    half_turns t = reduce_half_turns(magnitude(x));
    bits n = t.n + quadrants;
    bool odd = (n & 1) != 0;
    bits sign = n << (WIDTH - 2) & SIGN_BIT;
    real r = scaled_rest(x, t, unit, sign);

    // Both have the form head + v * polynomial: (2r + r) + r p(z), and (1 - 4z) + z q(z).
    real v = pick(odd, r * t.r, r);
    pair head = fast_two_sum(pick(odd, xor_sign(unit, sign), r + r), pick(odd, -4 * v, v));
    return (pair){head.hi, madd(v, EITHER_POLYNOMIAL(t.r * t.r, odd, COSPI_TAIL, SINPI_TAIL), head.lo)};
}
