// The exponential as a pair and a power of two, for every function that is built on it.
// e^x = 2^n * e^r, with n the integer nearest to x / ln 2, so |r| <= 0.35.
#pragma once

#include "exp.coef.h"
#include <clc/exponent.h>
#include <clc/polynomial.h>

// r = hi + lo, not tight, and n. `near_x` is x.hi, or for a loose x its sum.
HELPER scaled_pair exp_reduce(pair x, real near_x)
{
    // LN2_HI ends in as many zero bits as n has digits, so hi is exact with or without fma.
    integer n = nearest(near_x, INV_LN2);
    return (scaled_pair){{madd(n.value, -LN2_HI, x.hi), madd(n.value, -LN2_LO, x.lo)}, n.n};
}

HELPER scaled_pair exp_reduce(real x)
{
    integer n = nearest(x, INV_LN2);
    return (scaled_pair){{madd(n.value, -LN2_HI, x), n.value * -LN2_LO}, n.n};
}

// e^r within about 0.2 ULP. Keeping the bits that 1 + hi drops leaves the caller's as the only large rounding.
HELPER pair exp_reduced(pair r)
{
    real sum = r.hi + r.lo;
    return plus_low(fast_two_sum(1, r.hi), madd(sum * sum, POLYNOMIAL(sum, EXP_TAIL), r.lo));
}

// e^r - 1 within about 0.1 ULP of itself, or 0.2 without fma: the rounding of r + r^2 / 2 is kept.
HELPER pair expm1_reduced(pair loose)
{
    // Should hi be the smaller part, it is a multiple of lo's last bit, which keeps the sum exact.
    pair r = tighten(loose);
    real cube = r.hi * r.hi * r.hi;
    real tail = madd(cube, POLYNOMIAL(r.hi, EXPM1_TAIL), madd(r.lo, r.hi, r.lo));
    return plus_low(add_product(0.5 * r.hi, r.hi, r.hi), tail);
}

// e^x for a caller that has more errors to add. x may be loose.
HELPER scaled_pair exp_precisely(pair x)
{
    scaled_pair r = exp_reduce(x, x.hi + x.lo);
    return (scaled_pair){fast_add(1, expm1_reduced(r.m)), r.e};
}
