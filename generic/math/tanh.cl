// tanh |x| = t / (t + 2), with t = e^2|x| - 1.
#include "exp.h"

BUILTIN real __clc_tanh(real x)
{
    // Past the cap the result rounds to 1. Both sides of the quotient are in units of t's power of two.
    scaled_pair t = expm1_pair(2 * capped(x, BY_PRECISION(9.5, 20)));
    pair numerator = tighten(t.m);
    real y = rounded(divide(numerator, add(numerator, power_of_two(1 - t.e))));
    return pick(is_nan(x) || is_tiny(x), x, flip(y, sign_of(x)));
}
