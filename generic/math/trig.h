// The sine and cosine of n * pi / 2 + r, for |r| about pi / 4 at most.
#pragma once

#include "trig.coef.h"
#include <clc/exponent.h>
#include <clc/polynomial.h>

typedef struct {
    pair r;
    bits n;
} quadrant;

// r.lo counts through the derivative, for which `sin` is roughly the sine; so r is tight, or else tiny.
HELPER pair cos_reduced(pair r, real sin)
{
    real z = r.hi * r.hi;
    pair head = add_product(-0.5 * r.hi, r.hi, 1);
    return (pair){head.hi, madd(z * z, POLYNOMIAL(z, COS_TAIL), madd(-sin, r.lo, head.lo))};
}

// The sine, turned on by `turns` quadrants: one gives the cosine.
HELPER real sin_in_quadrant(quadrant q, bits turns)
{
    real r = q.r.hi, z = r * r;
    pair cos = cos_reduced(q.r, r);
    pair sin = {r, madd(r * z, POLYNOMIAL(z, SIN_TAIL), q.r.lo * cos.hi)};
    bits n = q.n + turns;
    return flip(rounded(choose((n & 1) != 0, cos, sin)), n << (WIDTH - 2) & SIGN_BIT);
}

// In the odd quadrants tan is -cos r / sin r.
HELPER real tan_in_quadrant(quadrant q)
{
    // Near pi / 4 the errors of both count in full, so the sine's last step is kept whole.
    real r = q.r.hi, z = r * r;
    pair sin = add_product(r * z, POLYNOMIAL(z, SIN_TAIL), r);
    pair cos = tighten(cos_reduced(q.r, sin.hi));
    sin = tighten(plus_low(sin, q.r.lo * cos.hi));
    bool odd = (q.n & 1) != 0;
    return flip(rounded(divide(choose(odd, cos, sin), choose(odd, sin, cos))), q.n << (WIDTH - 1));
}
