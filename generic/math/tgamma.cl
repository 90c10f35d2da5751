// gamma x = above / below * e^exponent, from the parts of gamma.h. The product of the pairs is rounded, then scaled.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   tgamma: float 0.83 ULP at -0x1.f7caacp+3, of all inputs; double 0.83 ULP at -0x1.555d76ad592f3p+7, sampled.
#include "exp.h"
#include "gamma.h"

// gamma x overflows from 35.05 in float and 171.7 in double. Below -48 and -192, |gamma x| is at most 2^-184 and
// 2^-1139 even next to a pole, and rounds to 0.
#define TGAMMA_ARG_MAX BY_PRECISION(48, 192)

BUILTIN real __clc_tgamma(real x)
{
    // Near 0, gamma x = 1 / x = gamma(a.m) 2^-a.e.
    scaled a = scale_up_tiny(x);
    gamma_parts g = gamma_as_parts(a.m, is_negative(x));
    scaled_pair power = accurate_exp(scale_by(g.exponent, 1 / STIRLING_SCALE));
    pair quotient = renormalize(loose_divide(g.above, g.below));

    // scale() needs a number near 1, so the quotient's exponent moves to the power of two.
    sbits shift = exponent_of(quotient.hi);
    bool in_range = a.m < TGAMMA_ARG_MAX;
    real y = scale_any(round_pair(loose_multiply(power.m, scale_by(quotient, power_of_two(-shift)))),
                       pick(in_range, power.e + shift - a.e, 0));
    y = pick(in_range, y, pick(is_negative(x), copy_sign(0, sign_bit(g.below.hi)), INFINITE));

    bool invalid = is_nan(x) | (is_negative(x) & (is_zero(g.below.hi) | is_infinite(x)));
    return pick(is_zero(a.m), xor_sign(INFINITE, sign_bit(x)), pick(invalid, NOT_A_NUMBER, y));
}
