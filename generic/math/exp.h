// The exponential as a pair and a power of two, for every function that is built on it.
// e^x = 2^n * e^r, with n the integer nearest to x / ln 2, so |r| <= 0.35.
#pragma once

#include "exp.coef.h"
#include <clc/exponent.h>
#include <clc/polynomial.h>

// n, and r = x - n ln 2 as a pair that is not tight. `near_x` is x.hi, or for a loose x its sum.
// x.lo is read only if `has_low`, since a compiler keeps an fma whose addend is zero.
HELPER scaled_pair exp_reduce(pair x, real near_x, bool has_low)
{
    // Cody and Waite's method. |n| has at most 9 bits in float and 12 in double, and LN2_HI ends in as many zero bits,
    // so hi is exact with or without fma.
    integer n = nearest_integer(near_x, INV_LN2);
    real hi = madd(n.value, -LN2_HI, x.hi);
    return (scaled_pair){{hi, has_low ? madd(n.value, -LN2_LO, x.lo) : n.value * -LN2_LO}, n.n};
}

HELPER scaled_pair exp_reduce(real x)
{
    return exp_reduce((pair){x, 0}, x, false);
}

// e^r = (1 + hi) + (lo + r^2 p(r)), within about 0.2 ULP. The first sum is kept exactly, which leaves the caller's as
// the only large rounding.
HELPER pair exp_reduced(pair r)
{
    real sum = r.hi + r.lo;
    return add_to_low(fast_two_sum(1, r.hi), madd(sum * sum, POLYNOMIAL(sum, EXP_TAIL), r.lo));
}

// e^r - 1 = (hi + hi^2 / 2) + hi^3 p(hi) + lo (1 + hi), where the last term is lo times the slope. The first sum is
// kept as a pair, so the error is about 0.1 ULP of the result, or 0.2 without fma.
HELPER pair expm1_reduced(pair loose)
{
    // Should hi be the smaller part, it is a multiple of lo's last bit, which keeps the sum exact.
    pair r = renormalize(loose);
    real cube = r.hi * r.hi * r.hi;
    real tail = madd(cube, POLYNOMIAL(r.hi, EXPM1_TAIL), madd(r.lo, r.hi, r.lo));
    return add_to_low(fast_two_fma(0.5 * r.hi, r.hi, r.hi), tail);
}

// e^x = 2^n (1 + (e^r - 1)), for a caller that has more errors to add. x may be loose.
HELPER scaled_pair accurate_exp(pair x)
{
    scaled_pair r = exp_reduce(x, x.hi + x.lo, true);
    return (scaled_pair){fast_add(1, expm1_reduced(r.m)), r.e};
}
