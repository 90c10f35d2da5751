// The sine by one polynomial for a whole half turn: x = n pi + r, and sin x = (-1)^n sin r for |r| <= 1.575. The
// tangent is that of generic/math/trig.h.
#pragma once

#include "generic/math/trig_reduce.h"
#include "ratio.h"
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

// sin(n pi / 2 + r). An odd n goes to its even neighbour on the side of r, which leaves r -+ pi / 2.
HELPER half_turn to_half_turn(quadrant q)
{
    bool odd = (q.n & 1) != 0;
    pair r = pick_pair(odd, fast_add(xor_sign(negate(HALF_PI), sign_bit(q.r.hi)), q.r), q.r);
    return (half_turn){r, (q.n + pick(odd & !is_negative(q.r.hi), 1, 0)) << (WIDTH - 2) & SIGN_BIT};
}

// tan_in_quadrant() but for the sign of an odd quadrant, where fma gives the divisor directly. The slope of the
// dividend, which is at least 0.86, counts as 1.
HELPER ratio tangent_as_ratio(quadrant q)
{
    real r = q.r.hi;
    pair z = two_product(r, r), below = fast_two_fma(-TAN_POLE, z.hi, 1);
    below.lo = fma(-TAN_POLE, fma(r + r, q.r.lo, z.lo), below.lo);
    pair above = fast_two_sum(r, fma(r * z.hi, BY_PAIRS(z.hi, TAN_TAIL), q.r.lo));

    bool odd = (q.n & 1) != 0;
    return (ratio){pick_pair(odd, below, above), pick_pair(odd, above, below)};
}
