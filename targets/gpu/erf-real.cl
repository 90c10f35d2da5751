// erf by the formulas of targets/fused/erf.h. erfc takes the formula of generic/math/erf.cl for all a = |x|:
//     erfc a = w e^(-a^2 + 21/8 w - 5/8 + p(w - 1/4)), with w = 1 / (a + 2),
// and is 2 - erfc a for a negative x. That is at least 1, so the first rounding counts only half.
#include "erfc.coef.h"
#include "generic/math/exp.coef.h"
#include "steps.h"
#include "targets/fused/erf.h"
#include <clc/loose.h>

BUILTIN real __clc_erf(real x)
{
    return signed_as(positive_erf(capped(x, ERF_ARG_MAX)), x);
}

BUILTIN real __clc_erfc(real x)
{
    // w.hi is a multiple of 2^-12, which makes the line exact, and its sum with n LN2_HI.
    real a = capped(x, ERFC_ARG_MAX), inverse = near_reciprocal(a + 2), head = round_to_multiple(inverse, 0x1p-12);
    pair w = {head, fma(-head, a, fma(head, -2, 1)) * inverse};
    real line = fma(WHOLE_ERFC_SLOPE, w.hi, WHOLE_ERFC_START);
    real bend = fma(WHOLE_ERFC_SLOPE, w.lo, POLYNOMIAL((w.hi - 0.25) + w.lo, WHOLE_ERFC_BEND));

    // The exponent is n ln 2 + r. start - high is exact, as in Fast2Sum.
    integer n = nearest_integer(fma(-a, a, line + bend), INV_LN2);
    real start = fma(n.value, -LN2_HI, line), high = start - a * a;
    real low = fma(n.value, -LN2_LO, fma(-a, a, start - high)) + bend;
    pair r = fast_two_sum(high, low);

    // e^r = 1 + r.hi + tail.
    real tail = fma(r.hi * r.hi, POLYNOMIAL(r.hi, EXP_TAIL), fma(r.lo, r.hi, r.lo));
    pair product = fast_two_fma(w.hi, r.hi, w.hi);
    real y = product.hi + fma(w.hi, tail, fma(w.lo, r.hi + tail, w.lo) + product.lo);
    y = times_power_of_two(y, (int)n.n);
    return pick(x < 0, 2 - y, y);
}
