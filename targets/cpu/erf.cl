// erf by the formulas of generic/math/erf.cl, where fma takes the place of pairs and of scaling.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   erf: float 0.72 ULP at 0x1.7f36dcp-1, of all inputs.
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

BUILTIN real __clc_erf(real x)
{
    real a = clamped_abs(x, ERF_ARG_MAX);
    return xor_sign(pick(a < 0.75, fma(a, HORNER(a * a, ERF_NEAR), a), far_erf(a)), sign_bit(x));
}
