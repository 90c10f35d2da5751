// tanh |x| = t / (t + 2), with t = e^2|x| - 1 = 2^n * ((1 - 2^-n) + p) and p = e^r - 1.
#include "exp.h"

BUILTIN real __clc_tanh(real x)
{
    // Past the cap the result rounds to 1. Both sides of the quotient are in units of 2^n.
    scaled_pair r = exp_reduce(2 * capped(x, BY_PRECISION(9.5, 20)));
    real unit = power_of_two(-r.e);
    pair numerator = tighten(fast_add(fast_two_sum(1, -unit), expm1_reduced(r.m)));
    return odd_result(x, rounded(divide(numerator, add(numerator, unit + unit))));
}
