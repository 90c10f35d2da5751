// e^x - 1 = 2^n * ((1 - 2^-n) + (e^r - 1)).
#include "exp.h"

BUILTIN real __clc_expm1(real x)
{
    // Below the lower end the result rounds to -1.
    scaled_pair r = exp_reduce(bound(x, BY_PRECISION(-19.0, -40.0), EXP_ARG_MAX));

    // The first term is 0 or at least 1/2, so it is the larger. It is inexact only when 2^-n is tiny or huge.
    pair first = two_sum(1, -power_of_two(-least(r.e, 2 * PRECISION)));
    real y = finish((scaled_pair){fast_add(first, expm1_reduced(r.m)), r.e});
    return pick(size_of(x) < size_of(power_of_two(-PRECISION - 2)), x, y);
}
