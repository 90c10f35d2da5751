// The sine by one polynomial for a whole half turn: x = n pi + r, and sin x = (-1)^n sin r for |r| <= 1.575. The
// tangent is that of generic/math/trig.h.
#pragma once

#include "generic/math/trig_reduce.h"
#include "sine.coef.h"

// (-1)^n sin r, with the last bit of n in the place of the sign.
typedef struct {
    pair r;
    bits sign;
} half_turn;

// With z = hi^2, sin(hi + lo) = hi w + hi z p(z) + lo cos hi, where w = 1 - z / 8 is a pair, and z p(z) stays below
// 0.06. 3.3 w - 2.3 is within 0.06 of the cosine.
HELPER real sine_of(half_turn t)
{
    real r = t.r.hi, z = r * r;
    pair w = fast_two_fma(-0.125 * r, r, 1);
    real low = fma(r, fma(z, POLYNOMIAL(z, SINE_REST), w.lo), t.r.lo * fma(w.hi, 3.3, -2.3));
    return xor_sign(fma(r, w.hi, low), t.sign);
}

// rest - n (pi - 2 HALF_PI.hi), as in cody_waite_reduce().
HELPER pair less_low_parts(real rest, real n)
{
    pair product = two_product(n, -2 * HALF_PI.lo);
    return fast_add(rest, (pair){product.hi, fma(n, -2 * HALF_PI_REST, product.lo)});
}

// These two hold for 0 <= a < SHORT_ANGLE. There the rounding of a / pi takes |r| past pi / 2 by under 0.004.
#define SHORT_ANGLE BY_PRECISION(0x1p14, TRIG_MODERATE)

HELPER half_turn reduce_for_sine(real a)
{
    integer n = nearest_integer(a, TWO_OVER_PI / 2);
    return (half_turn){less_low_parts(fma(n.value, -2 * HALF_PI.hi, a), n.value), (bits)n.n << (WIDTH - 1)};
}

// cos a = sin(a + pi / 2), so r = a - (k - 1/2) pi. For a < 1 the first difference is rounded, and `lost` is its error.
HELPER half_turn reduce_for_cosine(real a)
{
    integer k = nearest_integer(fma(a, TWO_OVER_PI / 2, 0.5));
    real n = k.value - 0.5, rest = fma(n, -2 * HALF_PI.hi, a), lost = a - fma(n, 2 * HALF_PI.hi, rest);
    return (half_turn){add_to_low(less_low_parts(rest, n), lost), (bits)k.n << (WIDTH - 1)};
}

// tan_in_quadrant(), where fma gives the divisor and the quotient's residual directly. The slope of the
// dividend, which is at least 0.86, counts as 1.
HELPER real tangent_of(quadrant q)
{
    real r = q.r.hi;
    pair z = two_product(r, r), below = fast_two_fma(-TAN_POLE, z.hi, 1);
    below.lo = fma(-TAN_POLE, fma(r + r, q.r.lo, z.lo), below.lo);
    pair above = fast_two_sum(r, fma(r * z.hi, BY_PAIRS(z.hi, TAN_TAIL), q.r.lo));

    bool odd = (q.n & 1) != 0;
    pair top = pick_pair(odd, below, above), bottom = pick_pair(odd, above, below);
    real t = top.hi / bottom.hi, rest = residual(t, bottom.hi, top.hi) + fma(-t, bottom.lo, top.lo);
    return xor_sign(fma(rest, reciprocal_seed(bottom.hi), t), q.n << (WIDTH - 1));
}
