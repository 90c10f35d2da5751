// The sine and cosine of n * pi / 2 + r, for |r| about pi / 4 at most.
#pragma once

#include "trig.coef.h"
#include <clc/exponent.h>
#include <clc/loose.h>
#include <clc/polynomial.h>

typedef struct {
    pair r;
    bits n;
} quadrant;

// The sine, turned on by `turns` quadrants: one gives the cosine. r.lo counts through the derivative; so r is tight,
// or else tiny.
HELPER real sin_in_quadrant(quadrant q, bits turns)
{
    real r = q.r.hi, z = r * r;
    pair cos = add_product(-0.5 * r, r, 1);
    pair sin = {r, madd(r * z, POLYNOMIAL(z, SIN_TAIL), q.r.lo * cos.hi)};
    cos.lo = madd(z * z, POLYNOMIAL(z, COS_TAIL), madd(-r, q.r.lo, cos.lo));
    bits n = q.n + turns;
    return flip(rounded(choose((n & 1) != 0, cos, sin)), n << (WIDTH - 2) & SIGN_BIT);
}

// With its nearest poles taken out, tan r * (1 - TAN_POLE * r^2) is a short polynomial. An odd quadrant wants -1 / tan.
HELPER real tan_in_quadrant(quadrant q)
{
    real r = q.r.hi, z = r * r;
    pair above = {r, madd(r * z, POLYNOMIAL(z, TAN_TAIL), q.r.lo * madd(z, -0.24, 1))};

    // With a multiple of 1/128 in the place of r the high part is exact.
    pair coarse = with_head(q.r, on_grid(r, 1.0 / 128));
    pair below = {madd(-TAN_POLE * coarse.hi, coarse.hi, 1), -TAN_POLE * coarse.lo * (r + coarse.hi)};
    bool odd = (q.n & 1) != 0;
    return flip(rounded(loose_quotient(choose(odd, below, above), choose(odd, above, below))), q.n << (WIDTH - 1));
}
