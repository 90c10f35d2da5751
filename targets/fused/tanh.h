// With |x| = n ln 2 / 2 + r, u = 2^-n and t = tanh r = r + r^3 p(r^2), the addition theorem gives
//     tanh |x| = (A + B t) / (B + A t), where A = 1 - u and B = 1 + u.
#pragma once

#include "exp.h"
#include "ratio.h"

// tanh a, for an a from 0 to TANH_ARG_MAX. The result rounds to 1 from 9.02 and 19.07 on.
#define TANH_ARG_MAX BY_PRECISION(9.5, 20)

HELPER ratio tanh_as_ratio(real a)
{
    // n is the integer nearest to 2a / ln 2 - 1/32: then r is in
    // [-0.163, 0.185], and A + B r is at least A / 2, as fast_two_fma() needs.
    const real shifter = SHIFTER + EXPONENT_BIAS;
    real shifted = fma(a, -2 * INV_LN2, 1.0 / 32) + shifter;
    real minus_n = shifted - shifter, u = from_bits(to_bits(shifted) << FRACTION_BITS);
    real hi = fma(minus_n, EXP_STEP_HI / 2, a), r = fma(minus_n, EXP_STEP_LO / 2, hi), z = r * r;
    real lo = fma(r * z, POLYNOMIAL(z, TANH_REST), minus_n * (EXP_STEP_LO / 2));

    // Only A / B counts. Where B is rounded, taking A from it keeps that ratio.
    real sum = 1 + u, difference = fma(u, -2, sum);
    pair above = fast_two_fma(sum, hi, difference), below = fast_two_fma(difference, hi, sum);
    above.lo = fma(sum, lo, above.lo);
    below.lo = fma(difference, lo, below.lo);
    return (ratio){above, below};
}
