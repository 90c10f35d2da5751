// Cheap exponentials, logarithms and powers. An exponential flushes a subnormal result on purpose, as OpenCL allows,
// and so has the same bits on every device.
#pragma once

#include "../math/pow.h"
#include "rough.coef.h"

// 2^r = 1 + r p(r) for r in [0, 1]. The coefficients of p add up to 1 with no rounding, so both ends are exact.
HELPER float fractional_exp2(float r, bool fair)
{
    return madd(r, fair ? POLYNOMIAL(r, FAIR_EXP2) : HORNER(r, ROUGH_EXP2), 1);
}

// 2^x = 2^n 2^r, with n the integer nearest to x - 1/2, so r = x - n is in [0, 1]. The two ends give n = -127 and 128,
// where power_of_two() has the bits of 0 and of infinity.
HELPER float approximate_exp2(float x, bool fair)
{
    float c = clamped(x, -126.5, 128.0);
    integer n = nearest_integer(c - 0.5);
    return fractional_exp2(c - n.value, fair) * power_of_two(n.n);
}

// 10^x = 2^(x log2 10) in the same way. 10^10 has all 24 digits, so r must be right to its last bit: the high part of
// log2 10 is short enough for an exact product with a small integer.
HELPER float fair_exp10(float x)
{
    float c = clamped(x, -38.1, 38.6);
    integer n = nearest_integer(madd(c, FAIR_LOG2_10_HI + FAIR_LOG2_10_LO, -0.5));
    float r = madd(c, FAIR_LOG2_10_LO, madd(c, FAIR_LOG2_10_HI, -n.value));
    return fractional_exp2(r, true) * power_of_two(n.n);
}

// The logarithms below take x = m 2^e with m in [sqrt(1/2), sqrt(2)). log2 m = f p(f) for f = m - 1, which has the
// sign of f, and is 0 for a power of two.
HELPER float log2_slope(float f, bool fair)
{
    return fair ? POLYNOMIAL(f, FAIR_LOG2) : POLYNOMIAL(f, ROUGH_LOG2);
}

HELPER float rough_log2_of(scaled u)
{
    return madd(u.m - 1, log2_slope(u.m - 1, false), to_real(u.e));
}

HELPER float fair_log2_of(scaled u)
{
    return madd(u.m - 1, log2_slope(u.m - 1, true), to_real(u.e));
}

HELPER float approximate_log2(float x, bool fair)
{
    return fair ? LOGARITHM(fair_log2_of, x, SQRT_HALF) : LOGARITHM(rough_log2_of, x, SQRT_HALF);
}

// log10 x = (e + log2 m) log10 2. e LOG10_2_HI is exact and the rest is small, so a power of ten gives an integer.
HELPER float fair_log10_of(scaled u)
{
    float f = u.m - 1, e = to_real(u.e);
    return madd(e, LOG10_2_HI, madd(f * ROUGH_LOG10_2, log2_slope(f, true), e * LOG10_2_LO));
}

HELPER float fair_log10(float x)
{
    return LOGARITHM(fair_log10_of, x, SQRT_HALF);
}

// (m 2^e)^y as a number in [1, 2] and an exponent. Where the power has at most 20 digits, y is short and y e - n is
// exact; the number is then within a few ULP, and rounding it to 20 digits makes it exact. A caller that keeps only
// normal results needs no clamps.
HELPER scaled short_power(scaled u, float y, bool is_normal)
{
    float whole = y * to_real(u.e), f = u.m - 1, log_m = f * log2_slope(f, true);
    float t = madd(y, log_m, whole);
    integer n = nearest_integer((is_normal ? t : clamped(t, -160.0, 160.0)) - 0.5);
    float r = pick(is_normal | (magnitude(t) < 160), madd(y, log_m, whole - n.value), 0);
    return (scaled){from_bits((to_bits(fractional_exp2(r, true)) + 8) & ~15u), n.n};
}

// x^y = x^k x^(y - k) for x = m 2^e, where k is floor(y) clamped to [0, 3]. If x^y is a float, then so is x^k, and
// x^(y - k) has at most 20 digits: the longest are 3^12 and 7^7. The result's m is in (1/4, 6).
// The last selects change no result, but let a compiler drop short_power() for a constant y such as 2.
HELPER scaled split_power(scaled u, float y, bool is_normal)
{
    int k = (int)pick(y > 0, pick(y < 3, y, 3), 0);
    float product = pick(k > 0, u.m, 1) * pick(k > 1, u.m, 1) * pick(k > 2, u.m, 1), left = y - to_real(k);
    scaled rest = short_power(u, left, is_normal);
    return (scaled){product * pick(left == 0, 1, rest.m), k * u.e + pick(left == 0, 0, rest.e)};
}

// |x|^y for a finite, nonzero x.
HELPER float fair_power(float x, float y)
{
    scaled power = split_power(unpack_from(magnitude(x), SQRT_HALF), clamped_exponent(y), false);
    return scale_any(power.m, power.e);
}
