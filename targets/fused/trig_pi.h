// sinpi, cospi and tanpi, each by one polynomial for a whole half turn. For |r| <= 1/2 and z = r^2,
//     sin(pi r) = r (3 - 4z) + r p(z).
// The first term is exact at 0 and at 1/2, and p stays below 0.15.
#pragma once

#include "trig_pi.coef.h"
#include <clc/polynomial.h>

// sin(pi r) / r.
HELPER pair sinpi_over(real r)
{
    pair factor = fast_two_fma(-4 * r, r, 3);
    return (pair){factor.hi, POLYNOMIAL(r * r, SINPI_REST) + factor.lo};
}

// tan(pi r) = (r / w) (3/4 + p(w - 1/8)), where w = 1/4 - r^2 holds the poles, and |p| < 0.12. The quotient is a pair.
// This gives w.
HELPER pair tanpi_divisor(real r)
{
    real nearest = fma(-r, r, 0.25);
    pair square = fast_two_sum(0.25, -nearest);
    return (pair){nearest, fma(-r, r, square.hi) + square.lo};
}

// tan(pi r) times top / r, which is a power of two. `inverse` is near 1 / w.hi, and infinite at a pole.
HELPER real tanpi_reduced(real r, real top, pair w, real inverse)
{
    real q = top * inverse, p = HORNER(fma(-r, r, 0.125), TANPI_REST);
    real low = fma(-q, w.lo, fma(-q, w.hi, top)) * inverse;
    return pick(w.hi == 0, q, fma(q, 0.75, fma(q, p, low * (0.75 + p))));
}
