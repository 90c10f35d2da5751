#include "exp.h"
#include "gamma.h"

// Past this, on either side, the result is 0 or infinity even next to a pole.
#define TGAMMA_ARG_MAX BY_PRECISION(48, 192)

BUILTIN real __clc_tgamma(real x)
{
    // Near 0 the result is 1 / x, so what lift() has multiplied by comes back on top.
    scaled a = lift(x);
    gamma_parts g = split_gamma(a.m, is_negative(x));
    scaled_pair power = exp_precisely(times(g.exponent, 1 / STIRLING_SHRINK));
    pair quotient = tighten(loose_quotient(g.above, g.below));

    // The quotient may be far from 1, where scale() needs it.
    whole shift = exponent_of(quotient.hi);
    real y = scale_far(rounded(loose_product(power.m, times(quotient, power_of_two(-shift)))), power.e + shift - a.e);
    y = pick(a.m < TGAMMA_ARG_MAX, y, pick(is_negative(x), with_sign(0, sign_of(g.below.hi)), INFINITE));

    bool invalid = is_nan(x) | (is_negative(x) & (is_zero(g.below.hi) | is_infinite(x)));
    return pick(is_zero(a.m), flip(INFINITE, sign_of(x)), pick(invalid, NOT_A_NUMBER, y));
}
