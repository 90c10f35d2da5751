#include "erf.coef.h"
#include "exp.h"
#include "exp2.h"

// erf a for a <= 3/4.
HELPER pair erf_near(real a)
{
    return add_product(a, POLYNOMIAL(a * a, ERF_NEAR), a);
}

// erf a for a >= 3/4, as 1 - 2^t. erfc is small there, so a plain polynomial for t is enough.
HELPER pair erf_far(real a)
{
    real d = a - 0.75;
    real slope = POLYNOMIAL(d, ERF_FAR);
    integer n = nearest(madd(d, slope, ERF_FAR_START));
    pair rest = exp2_reduced(madd(d, slope, ERF_FAR_START - n.value) + ERF_FAR_START_REST);
    return fast_add(1, times(rest, -power_of_two(n.n)));
}

BUILTIN real __clc_erf(real x)
{
    real a = capped(lift(x).m, ERF_ARG_MAX);
    return finish_odd(choose(a < 0.75, erf_near(a), erf_far(a)), x);
}

// erfc a = e^(-a^2) * flat(t) / (a + 3/4), for a >= 1/2.
HELPER scaled_pair erfc_far(real a)
{
    pair t = tighten(fast_add(1, divide(-2 * ERFC_CENTRE, two_sum(a, ERFC_CENTRE))));
    real slope = POLYNOMIAL(t.hi, ERFC_FLAT);
    pair flat = plus_low(add_product(t.hi, slope, ERFC_FLAT_START.hi), madd(t.lo, slope, ERFC_FLAT_START.lo));
    scaled_pair gauss = exp_precisely(two_product(-a, a));
    return (scaled_pair){multiply(gauss.m, divide(flat, fast_two_sum(a, 0.75))), gauss.e};
}

BUILTIN real __clc_erfc(real x)
{
    // erfc x = 1 - erf x near 0, and 2 - erfc |x| further to the left.
    real a = capped(x, ERFC_ARG_MAX);
    bool near = a < 0.5;
    scaled_pair far = erfc_far(a);
    pair left = times(far.m, -power_of_two(greatest(far.e, -2 * PRECISION)));
    pair from_above = fast_add(pick(near, 1, 2), choose(near, flip(erf_near(a), sign_of(x) ^ SIGN_BIT), left));
    return pick(near || is_negative(x), rounded(from_above), finish(far));
}
