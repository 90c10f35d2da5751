// With x = (1 + f) 2^e and 1 + f in [43/64, 43/32), log_b x = e log_b 2 + f / ln b + f^2 p(f), with a p for each base.
// The first two terms are added as a pair. The range keeps the last below a quarter of the result.
#pragma once

#include "generic/math/log.h"
#include "log.coef.h"

HELPER real natural_log(scaled u)
{
    real f = u.m - 1;
    pair head = add_multiple(to_pair(f), to_real(u.e), LN2_HI, LN2_LO);
    return head.hi + fma(f * f, POLYNOMIAL(f, LOG_BEND), head.lo);
}

HELPER real binary_log(scaled u)
{
    real f = u.m - 1;
    pair head = fast_two_fma(f, LOG2_E.hi, to_real(u.e));
    return head.hi + fma(f * f, POLYNOMIAL(f, LOG2_BEND), fma(f, LOG2_E.lo, head.lo));
}

HELPER real decimal_log(scaled u)
{
    real f = u.m - 1, e = to_real(u.e);
    pair head = fast_two_fma(f, LOG10_E.hi, e * LOG10_2_HI);
    return head.hi + fma(f * f, POLYNOMIAL(f, LOG10_BEND), fma(f, LOG10_E.lo, fma(e, LOG10_2_LO, head.lo)));
}
