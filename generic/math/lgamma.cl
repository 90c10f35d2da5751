// log |gamma x|. The logarithm of the parts cancels where the result is near zero, so 1 and 2 have polynomials of
// their own. The zeros at negative x have none: there the error is that of a result near 1.
#include "gamma.h"

// For x within 1/8 of 1 or 2.
HELPER pair lgamma_near_zero(real x)
{
    bool first = x < 1.5;
    real d = x - pick(first, 1, 2);
    pair slope = choose(first, NEAR_ONE_SLOPE, NEAR_TWO_SLOPE);
    pair ratio = add_product(d, EITHER_POLYNOMIAL(d, first, NEAR_ONE, NEAR_TWO), slope.hi);
    return loose_product(plus_low(ratio, slope.lo), exactly(d));
}

BUILTIN real __clc_lgamma_r(real x, private int *sign)
{
    scaled a = lift(x);
    gamma_parts g = split_gamma(a.m, is_negative(x));
    pair factor = flip(tighten(loose_quotient(g.above, g.below)), sign_of(g.below.hi));
    scaled u = unpack_normal(factor.hi, SQRT_HALF);
    pair log_factor = plus_low(log_precisely((scaled){u.m - 1, u.e - a.e}), factor.lo * reciprocal(factor.hi));
    real y = rounded(add(g.exponent, times(log_factor, STIRLING_SHRINK))) * (1 / STIRLING_SHRINK);

    // At the zeros themselves the product may have either sign.
    real near = rounded(lgamma_near_zero(x));
    y = pick(magnitude(magnitude(x - 1.5) - 0.5) < 0.125, pick(is_zero(near), 0, near), y);

    bool pole = is_zero(g.below.hi) || !is_finite(x);
    *sign = pick(pole, (int)(to_bits(x) == INFINITY_BITS), pick(is_negative(g.below.hi), -1, 1));
    return pick(pole, pick(is_nan(x), x, INFINITE), y);
}

BUILTIN real __clc_lgamma(real x)
{
    int sign;
    return __clc_lgamma_r(x, &sign);
}
