// e^x = 2^n * e^r, with n the integer nearest to x / ln 2, so |r| <= 0.35. exp.h has the steps.
#include "exp.h"

BUILTIN real __clc_exp(real x)
{
    // Past these ends the scaling gives 0 or infinity by itself.
    scaled_pair r = exp_reduce(clamped(x, -EXP_ARG_MAX, EXP_ARG_MAX));
    return round_and_scale((scaled_pair){exp_reduced(r.m), r.e});
}
