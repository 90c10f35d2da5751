// log |gamma x| = exponent + log |above / below|, from the parts of gamma.h. That sum cancels where the result is near
// zero, so 1 and 2 have polynomials of their own. The zeros at negative x have none: there the error is measured in ULP
// of 1 if the result is smaller.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   lgamma_r: float 0.75 ULP at 0x1.1f6f5ep+0, of all inputs; double 0.77 ULP at 0x1.1f36cbc4e07bcp+0, sampled.
//   lgamma: float 0.75 ULP at 0x1.1f6f5ep+0, of all inputs; double 0.77 ULP at 0x1.1fc27e81a3ddep+0, sampled.
#include "gamma.h"

// log gamma(k + d) = d (slope + d p(d)), for k = 1 or 2 and |d| <= 1/8. d is exact. The cap keeps the unused
// polynomial of a large x from overflowing.
HELPER pair lgamma_near_zero(real x)
{
    bool first = x < 1.5;
    real d = clamped_abs(x, 3) - pick(first, 1, 2);
    pair slope = pick_pair(first, NEAR_ONE_SLOPE, NEAR_TWO_SLOPE);
    pair ratio = fast_two_fma(d, EITHER_POLYNOMIAL(d, first, NEAR_ONE, NEAR_TWO), slope.hi);
    return loose_multiply(add_to_low(ratio, slope.lo), to_pair(d));
}

BUILTIN real __clc_lgamma_r(real x, private int *sign)
{
    // Near 0, gamma x = 1 / x = gamma(a.m) 2^-a.e. And log(hi + lo) = log hi + lo / hi.
    scaled a = scale_up_tiny(x);
    gamma_parts g = gamma_as_parts(a.m, is_negative(x));
    pair factor = xor_sign(renormalize(loose_divide(g.above, g.below)), sign_bit(g.below.hi));
    scaled u = unpack_normal(factor.hi, SQRT_HALF);
    pair log_factor = add_to_low(accurate_log((scaled){u.m - 1, u.e - a.e}), factor.lo * reciprocal(factor.hi));
    real y = round_pair(add(g.exponent, scale_by(log_factor, STIRLING_SCALE))) * (1 / STIRLING_SCALE);

    // ||x - 3/2| - 1/2| is the distance to the nearer of 1 and 2. At those two the product may be -0, and must be +0.
    real near = round_pair(lgamma_near_zero(x));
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
