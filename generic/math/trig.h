// The sine and cosine of n * pi / 2 + r, for |r| about pi / 4 at most.
#pragma once

#include "trig.coef.h"
#include <clc/exponent.h>
#include <clc/polynomial.h>

typedef struct {
    pair r;
    bits n;
} quadrant;

typedef struct {
    pair sin, cos;
} circle_point;

// Each within about 0.25 ULP. r.lo counts through the derivative, so it is tight or r is tiny.
HELPER circle_point sincos_reduced(pair r)
{
    real z = r.hi * r.hi;
    pair cos = add_product(-0.5 * r.hi, r.hi, 1);
    pair sin = {r.hi, madd(r.hi * z, POLYNOMIAL(z, SIN_TAIL), r.lo * cos.hi)};
    return (circle_point){sin, {cos.hi, madd(z * z, POLYNOMIAL(z, COS_TAIL), madd(-r.hi, r.lo, cos.lo))}};
}

// The sine, turned on by `turns` quadrants: one gives the cosine.
HELPER real sin_in_quadrant(quadrant q, bits turns)
{
    circle_point p = sincos_reduced(q.r);
    bits n = q.n + turns;
    return flip(rounded(choose((n & 1) != 0, p.cos, p.sin)), n << (WIDTH - 2) & SIGN_BIT);
}

// In the odd quadrants tan is -cos r / sin r.
HELPER real tan_in_quadrant(quadrant q)
{
    circle_point p = sincos_reduced(q.r);
    pair sin = tighten(p.sin), cos = tighten(p.cos);
    bool odd = (q.n & 1) != 0;
    return flip(rounded(divide(choose(odd, cos, sin), choose(odd, sin, cos))), q.n << (WIDTH - 1));
}
