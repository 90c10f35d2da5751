// 2^x = 2^n * 2^r, with n the integer nearest to x. r = x - n is exact, and |r| <= 1/2. exp2.h gives 2^r.
#include "exp2.h"

BUILTIN real __clc_exp2(real x)
{
    real c = clamped(x, -EXP2_ARG_MAX, EXP2_ARG_MAX);
    integer n = nearest_integer(c);
    return round_and_scale((scaled_pair){exp2_reduced(c - n.value), n.n});
}
