// 10^x = 2^n * 10^r, with n the integer nearest to x / log10(2), so |r| <= 0.151.
#include "exp10.coef.h"
#include <clc/exponent.h>
#include <clc/polynomial.h>

BUILTIN real __clc_exp10(real x)
{
    real c = bound(x, -EXP10_ARG_MAX, EXP10_ARG_MAX);
    integer n = nearest(c, LOG2_10);

    // EXP10_STEP_HI ends in as many zero bits as n has digits, so hi is exact.
    real hi = madd(n.value, -EXP10_STEP_HI, c);
    real r = madd(n.value, -EXP10_STEP_LO, hi);

    // 1 + 2r is kept whole.
    pair head = add_product(hi, 2, 1);
    real low = madd(n.value, -2 * EXP10_STEP_LO, head.lo);
    return finish((scaled_pair){{head.hi, madd(r, POLYNOMIAL(r, EXP10_TAIL), low)}, n.n});
}
