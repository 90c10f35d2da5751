// With |x| = n ln 2 / 2 + r, u = 2^-n and t = tanh r = r + r^3 p(r^2), the addition theorem gives
//     tanh |x| = (A + B t) / (B + A t), where A = 1 - u and B = 1 + u.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   tanh: float 0.70 ULP at 0x1.1b2692p+3, of all inputs; double 0.70 ULP at -0x1.2e62ba5d74cp+4, sampled.
#include "exp.h"

BUILTIN real __clc_tanh(real x)
{
    // The result rounds to 1 from 9.02 and 19.07 on. n is the integer nearest to 2a / ln 2 - 1/32: then r is in
    // [-0.163, 0.185], and A + B r is at least A / 2, as fast_two_fma() needs.
    const real shifter = SHIFTER + EXPONENT_BIAS;
    real a = clamped_abs(x, BY_PRECISION(9.5, 20)), shifted = fma(a, -2 * INV_LN2, 1.0 / 32) + shifter;
    real minus_n = shifted - shifter, u = from_bits(to_bits(shifted) << FRACTION_BITS);
    real hi = fma(minus_n, EXP_STEP_HI / 2, a), r = fma(minus_n, EXP_STEP_LO / 2, hi), z = r * r;
    real lo = fma(r * z, POLYNOMIAL(z, TANH_REST), minus_n * (EXP_STEP_LO / 2));

    // Only A / B counts. Where B is rounded, taking A from it keeps that ratio.
    real sum = 1 + u, difference = fma(u, -2, sum);
    pair above = fast_two_fma(sum, hi, difference), below = fast_two_fma(difference, hi, sum);
    above.lo = fma(sum, lo, above.lo);
    below.lo = fma(difference, lo, below.lo);
    real inverse = 1 / (below.hi + below.lo), q = above.hi * inverse;
    return xor_sign(fma(fma(-q, below.hi, above.hi) + fma(-q, below.lo, above.lo), inverse, q), sign_bit(x));
}
