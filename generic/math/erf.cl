#include "erf.coef.h"
#include "exp.h"
#include "exp2.h"
#include <clc/loose.h>

// erf a for a <= 3/4, in the unit in which a is `size`.
HELPER pair erf_near(real a, real size)
{
    return add_product(size, HORNER(a * a, ERF_NEAR), size);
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
    // It is x that is enlarged, since the cap may flush a subnormal.
    real a = capped(x, ERF_ARG_MAX), near = shrink(rounded(erf_near(a, enlarge(magnitude(x), ENLARGED))));
    return flip(pick(a < 0.75, near, rounded(erf_far(a))), sign_of(x));
}

// erfc a = w * e^(-a^2 + line + bend) for a >= 1/2, with w = 1 / (a + 2). The line in w leaves only a small bend.
HELPER scaled_pair erfc_far(real a)
{
    // On these grids the products of high parts are exact, and so is the high part of the exponent.
    pair b = with_head(exactly(a), on_grid(a, BY_PRECISION(0x1p-8, 0x1p-20)));
    real inverse = reciprocal(a + 2), head = on_grid(inverse, 0x1p-12);
    pair w = {head, madd(-head, b.lo, madd(-head, b.hi + 2, 1)) * inverse};

    real bend = POLYNOMIAL((w.hi - 0.25) + w.lo, ERFC_BEND), line = madd(ERFC_SLOPE, w.hi, ERFC_START);
    pair t = {madd(-b.hi, b.hi, line), madd(-b.lo, a + b.hi, madd(ERFC_SLOPE, w.lo, bend))};
    scaled_pair power = exp_precisely(t);
    pair e = with_head(power.m, leading(power.m.hi));
    pair product = CLC_FMA ? two_product(e.hi, w.hi) : exactly(e.hi * w.hi);
    return (scaled_pair){plus_low(product, madd(e.lo, w.hi + w.lo, e.hi * w.lo)), power.e};
}

BUILTIN real __clc_erfc(real x)
{
    // erfc x = 1 - erf x near 0, and 2 - erfc |x| further to the left.
    real a = capped(x, ERFC_ARG_MAX);
    bool near = a < 0.5;
    scaled_pair far = erfc_far(a);
    pair left = times(far.m, -power_of_two(greatest(far.e, -2 * PRECISION)));
    pair from_above = fast_add(pick(near, 1, 2), choose(near, flip(erf_near(a, a), sign_of(x) ^ SIGN_BIT), left));
    return pick(near || is_negative(x), rounded(from_above), finish(far));
}
