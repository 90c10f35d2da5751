// erf a = a + a p(a^2) for a < 7/8. From there on it is 1 - e^(-a^2) (c + d q(d)), with d = a - 7/8 and q a quotient of
// polynomials. None of these waits for another. An error of the second term counts only in proportion to erfc a < 0.22.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   erf: double 0.90 ULP at -0x1.00000b6937123p+0, sampled.
#include "erf.coef.h"
#include "targets/fused/exp.h"

HELPER real far_erfc(real a)
{
    const real shifter = SHIFTER + EXPONENT_BIAS;
    real shifted = fma(a * a, -INV_LN2, shifter), r = fma(-a, a, (shifter - shifted) * EXP_STEP_HI);
    real d = a - 0.875, slope = BY_PAIRS(d, ERF_SLOPE_ABOVE) / BY_PAIRS(d, ERF_SLOPE_BELOW);
    real factor = fma(d, slope, ERF_START) * from_bits(to_bits(shifted) << FRACTION_BITS);
    return fma(factor, fma(r * r, BY_PAIRS(r, EXP_TAIL), r), factor);
}

BUILTIN real __clc_erf(real x)
{
    // At the cap, erfc a is below 2^-55.
    real a = clamped_abs(x, 6);
    return xor_sign(pick(a < 0.875, fma(a, HORNER(a * a, ERF_REST), a), 1 - far_erfc(a)), sign_bit(x));
}
