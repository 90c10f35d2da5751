// erfc by one formula for all a = |x|, and erfc(-a) = 2 - erfc a. Float works in double, with e^(-a^2) p(a) / q(a).
// Double has erfc a = w (1 + p(w - 1/4)) e^(-a^2 + 21/8 w - 5/8), with w = 1 / (a + 2) and |p| < 0.035. That is the
// formula of generic/math/erf.cl with p outside the exponential, so that neither polynomial waits for the other.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   erfc: double 0.86 ULP at -0x1.80685e1306adp-25, sampled.
#include "erfc.coef.h"
#include "generic/math/erf.coef.h"
#include "targets/fused/exp.h"
#include "wide.h"
#include <clc/loose.h>

EXPORT float __clc_erfc(float x)
{
    // From 10.06 on, erfc a rounds to 0.
    float size = magnitude_of_float(x);
    double a = 10.125f < size ? 10.125f : size;
    float y = (float)(wide_exp2(a * a * -INV_LN2) * (HORNER(a, WIDE_ERFC_ABOVE) / HORNER(a, WIDE_ERFC_BELOW)));
    return x < 0 ? 2 - y : y;
}

BUILTIN real __clc_erfc(real x)
{
    // b = a, where b.hi has 25 bits, and w.hi has 11. So b.hi^2, w.hi (b.hi + 2) and t.hi are exact.
    real a = clamped_abs(x, ERFC_ARG_MAX), inverse = 1 / (a + 2), head = round_to_multiple(inverse, 0x1p-12);
    pair b = resplit(to_pair(a), round_to_multiple(a, 0x1p-20));
    pair w = {head, fma(-head, b.lo, fma(-head, b.hi + 2, 1)) * inverse};
    pair t = {fma(-b.hi, b.hi, fma(ERFC_SLOPE, w.hi, ERFC_START)), fma(ERFC_SLOPE, w.lo, -b.lo * (a + b.hi))};

    // e^t = 2^n (1 + r.hi + small). It is worked out 2^128 times as large, since it can be subnormal.
    steps s = reduce_by_ln2(t.hi, EXPONENT_BIAS + 128);
    real low = s.r.lo + t.lo, r = s.r.hi + low, small = fma(r * r, POLYNOMIAL(r, EXP_TAIL), low);

    real excess = fma(inverse, POLYNOMIAL(inverse - 0.25, ERFC_EXCESS), w.lo);
    pair first = fast_two_fma(w.hi, s.r.hi, w.hi);
    real y = first.hi + fma(excess, (1 + s.r.hi) + small, fma(w.hi, small, first.lo));
    return fma(y * from_bits(s.field << FRACTION_BITS), xor_sign(0x1p-128, sign_bit(x)), pick(is_negative(x), 2, 0));
}
