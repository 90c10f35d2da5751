// 2^x = 2^n * 2^r, with n the integer nearest to x. The difference r is exact.
#include "exp2.h"

BUILTIN real __clc_exp2(real x)
{
    real c = bound(x, -EXP2_ARG_MAX, EXP2_ARG_MAX);
    integer n = nearest(c);
    return finish((scaled_pair){exp2_reduced(c - n.value), n.n});
}
