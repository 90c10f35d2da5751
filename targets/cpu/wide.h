// For float functions that work in double, whose digits and range take the place of pairs and scaling.
#pragma once

#include "wide.coef.h"
#include <clc/polynomial.h>

// y log2(m 2^e) = y e + 2 y atanh(s) / ln 2, with s = f / (2 + f) and f = m - 1. m is in [sqrt(1/2), sqrt(2)), so
// |s| < 0.1716.
HELPER double wide_log2_times(double f, double e, double y)
{
    double s = f / (2 + f);
    return fma(s * y, BY_PAIRS(s * s, WIDE_LOG2), e * y);
}

HELPER double wide_log2(double f, double e)
{
    return wide_log2_times(f, e, 1);
}

// 2^t = 2^n (1 + r p(r)), with n the integer nearest to t, so |r| <= 1/2. For |t| < 1000.
HELPER double wide_exp2(double t)
{
    const double shifter = SHIFTER + EXPONENT_BIAS;
    double shifted = t + shifter, r = t - (shifted - shifter), power = from_bits(to_bits(shifted) << FRACTION_BITS);
    return fma(r * power, BY_PAIRS(r, WIDE_EXP2), power);
}

HELPER float magnitude_of_float(float x)
{
    return __builtin_astype(__builtin_astype(x, uint) & 0x7fffffff, float);
}

// sin(pi t), for |t| <= 1/2 + 1/16.
HELPER double wide_sinpi(double t)
{
    return t * BY_PAIRS(t * t, WIDE_SINPI);
}
