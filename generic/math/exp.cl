#include "exp.h"

BUILTIN real __clc_exp(real x)
{
    // Past these ends the scaling gives 0 or infinity by itself.
    scaled_pair r = exp_reduce(bound(x, -EXP_ARG_MAX, EXP_ARG_MAX));
    return finish((scaled_pair){exp_reduced(r.m), r.e});
}
