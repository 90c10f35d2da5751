// erf by the formulas of generic/math/erf.cl, where fma takes the place of pairs and of scaling.
#pragma once

#include "exp.coef.h"
#include "generic/math/erf.coef.h"
#include <clc/polynomial.h>

// erf a = (1 - s) - s r p(r) for a >= 3/4, with s = 2^n and n + r = log2 erfc a. The last term is at most 0.06.
HELPER real far_erf(real a)
{
    const real shifter = SHIFTER + EXPONENT_BIAS;
    real d = a - 0.75, slope = POLYNOMIAL(d, ERF_FAR);
    real t = fma(d, slope, ERF_FAR_START), shifted = t + shifter, n = shifted - shifter;
    real r = fma(d, slope, (ERF_FAR_START - n) + ERF_FAR_START_REST), s = from_bits(to_bits(shifted) << FRACTION_BITS);
    return fma(-s * r, POLYNOMIAL(r, EXP2_SLOPE), 1 - s);
}

// For an a from 0 to ERF_ARG_MAX.
HELPER real positive_erf(real a)
{
    return pick(a < 0.75, fma(a, HORNER(a * a, ERF_NEAR), a), far_erf(a));
}
