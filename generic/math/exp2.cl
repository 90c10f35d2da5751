// 2^x = 2^n * 2^r, with n the integer nearest to x. r = x - n is exact, and |r| <= 1/2. exp2.h gives 2^r.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   exp2: float 0.79 ULP at -0x1.fa291cp+6, of all inputs; double 0.77 ULP at -0x1.ff214eb064dfbp+9, sampled.
#include "exp2.h"

BUILTIN real __clc_exp2(real x)
{
    real c = clamped(x, -EXP2_ARG_MAX, EXP2_ARG_MAX);
    integer n = nearest_integer(c);
    return round_and_scale_near_one((scaled_pair){exp2_reduced(c - n.value), n.n});
}
