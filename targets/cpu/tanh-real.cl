// tanh, by the formula of targets/fused/tanh.h.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   tanh: float 0.70 ULP at 0x1.1b2692p+3, of all inputs; double 0.70 ULP at -0x1.2e62ba5d74cp+4, sampled.
#include "targets/fused/tanh.h"

BUILTIN real __clc_tanh(real x)
{
    ratio t = tanh_as_ratio(clamped_abs(x, TANH_ARG_MAX));
    real inverse = 1 / (t.below.hi + t.below.lo);
    return xor_sign(refined_quotient(t, t.above.hi * inverse, inverse), sign_bit(x));
}
