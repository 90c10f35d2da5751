// For float functions that work in double, whose digits and range take the place of pairs and scaling.
#pragma once

#include "wide.coef.h"
#include <clc/polynomial.h>

// log2(m 2^e) = e + 2 atanh(s) / ln 2, with s = f / (2 + f) and f = m - 1. m is in [sqrt(1/2), sqrt(2)), so |s| <
// 0.1716.
HELPER double wide_log2(double f, double e)
{
    double s = f / (2 + f);
    return fma(s, POLYNOMIAL(s * s, WIDE_LOG2), e);
}

// 2^t = 2^n (1 + r p(r)), with n the integer nearest to t, so |r| <= 1/2. For |t| < 1000.
HELPER double wide_exp2(double t)
{
    const double shifter = SHIFTER + EXPONENT_BIAS;
    double shifted = t + shifter, r = t - (shifted - shifter), power = from_bits(to_bits(shifted) << FRACTION_BITS);
    return fma(r * power, POLYNOMIAL(r, WIDE_EXP2), power);
}

HELPER float magnitude_of_float(float x)
{
    return __builtin_astype(__builtin_astype(x, uint) & 0x7fffffff, float);
}

// sin(pi t), for |t| <= 1/2 + 1/16.
HELPER double wide_sinpi(double t)
{
    return t * POLYNOMIAL(t * t, WIDE_SINPI);
}
