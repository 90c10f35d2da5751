// e^x = 2^n * e^r, with n the integer nearest to x / ln 2, so |r| <= 0.35. exp.h has the steps.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   exp: float 0.79 ULP at -0x1.5ed4a4p+6, of all inputs; double 0.79 ULP at -0x1.62639475abc0fp+9, sampled.
#include "exp.h"

BUILTIN real __clc_exp(real x)
{
    // Past these ends the scaling gives 0 or infinity by itself.
    scaled_pair r = exp_reduce(clamped(x, -EXP_ARG_MAX, EXP_ARG_MAX));
    return round_and_scale_near_one((scaled_pair){exp_reduced(r.m), r.e});
}
