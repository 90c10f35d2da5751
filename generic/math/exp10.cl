// 10^x = 2^n * 10^r, with n the integer nearest to x / log10(2), so |r| <= 0.151.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   exp10: float 0.81 ULP at -0x1.308cbcp+5, of all inputs; double 0.82 ULP at -0x1.33ce77f3fc89cp+8, sampled.
#include "exp10.coef.h"
#include <clc/exponent.h>
#include <clc/polynomial.h>

BUILTIN real __clc_exp10(real x)
{
    real c = clamped(x, -EXP10_ARG_MAX, EXP10_ARG_MAX);
    integer n = nearest_integer(c, LOG2_10);

    // r = x - n log10(2). EXP10_STEP_HI ends in as many zero bits as n has digits, so hi is exact.
    real hi = madd(n.value, -EXP10_STEP_HI, c);
    real r = madd(n.value, -EXP10_STEP_LO, hi);

    // 10^r = 1 + 2r + r p(r). The slope is ln 10 = 2.30, of which 2 makes an exact product and p holds the rest.
    // 1 + 2 hi is kept as a pair, and `low` adds 2 (r - hi).
    pair head = fast_two_fma(hi, 2, 1);
    real low = madd(n.value, -2 * EXP10_STEP_LO, head.lo);
    return round_and_scale_near_one((scaled_pair){{head.hi, madd(r, POLYNOMIAL(r, EXP10_TAIL), low)}, n.n});
}
