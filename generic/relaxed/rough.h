// Cheap float code, for the half_*, native_* and fast_* builtins and for relaxed math. "Rough" is good to about 12
// bits and "fair" to a few ULP. OpenCL lets these flush subnormals; where a device might, they do so on purpose, and
// so still give the same bits everywhere.
#pragma once

#include "../math/pow.h"
#include "../math/trig.coef.h"
#include "rough.coef.h"
#include <clc/nearest.h>
#include <clc/seed.h>

HELPER bool is_zero_or_subnormal(float x)
{
    return abs_bits(x) < (int)IMPLICIT_BIT;
}

HELPER float flush_to_zero(float x)
{
    return pick(is_zero_or_subnormal(x), copy_sign(0, sign_bit(x)), x);
}

// Flushed if the device might flush it.
HELPER float flush_if_device_may(float x)
{
    return CLC_SUBNORMALS ? x : flush_to_zero(x);
}

// 2^x = 2^n (1 + r p(r)), with n the integer nearest to x - 1/2, so r = x - n is in [0, 1]. The two ends give n = -127
// and 128, where power_of_two() has the bits of 0 and of infinity.
HELPER float approximate_exp2(float x, bool fair)
{
    float c = clamped(x, -126.5, 128.0);
    integer n = nearest_integer(c - 0.5);
    float r = c - n.value;
    float slope = fair ? POLYNOMIAL(r, FAIR_EXP2) : POLYNOMIAL(r, ROUGH_EXP2);
    return madd(r, slope, 1) * power_of_two(n.n);
}

// log2 x = e + f p(f), with x = (1 + f) 2^e and 1 + f in [sqrt(1/2), sqrt(2)), for a normal x > 0.
HELPER float normal_log2(float x, bool fair)
{
    scaled u = unpack_normal(x, SQRT_HALF);
    float f = u.m - 1;
    return madd(f, fair ? POLYNOMIAL(f, FAIR_LOG2) : POLYNOMIAL(f, ROUGH_LOG2), to_real(u.e));
}

HELPER float approximate_log2(float x, bool fair)
{
    float special = pick(is_zero_or_subnormal(x), -INFINITE, pick(is_negative(x), NOT_A_NUMBER, x));
    return pick(is_positive_normal(x), normal_log2(x, fair), special);
}

// 2^(y log2 |x|) for a normal x. The exponent is up to 128, and multiplies the logarithm's error: so that one is fair.
HELPER float rough_power(float x, float y)
{
    return approximate_exp2(clamped_exponent(y) * normal_log2(magnitude(x), true), false);
}

// |x|. OpenCL asks for accuracy up to 2^16. Past 2^21, where nearest_integer() nears the end of its range, 0 stands in.
HELPER float rough_angle(float x)
{
    return pick(magnitude(x) > INTEGER_THRESHOLD / 4 && is_finite(x), 0, flush_if_device_may(magnitude(x)));
}

// a - k pi / 2 by Cody and Waite's method, for an integer k below 2^16. Without fma the parts have 24 - 16 = 8 bits.
HELPER float rough_reduce(float a, float k)
{
#pragma unroll
    for (int i = 0; i < (CLC_FMA ? COUNT(FUSED_HALF_PI) : COUNT(SHORT_HALF_PI)); i++)
        a = madd(k, -(CLC_FMA ? FUSED_HALF_PI : SHORT_HALF_PI)[i], a);
    return a;
}

// (-1)^n sin r, for r = a - k pi / 2 in about [-pi / 2, pi / 2].
HELPER float rough_signed_sin(float a, float k, int n)
{
    float r = rough_reduce(a, k);
    return xor_sign(madd(r * (r * r), POLYNOMIAL(r * r, ROUGH_SIN), r), (uint)n << 31);
}

// sin a = (-1)^n sin(a - n pi), with n the integer nearest to a / pi.
HELPER float rough_sin(float x)
{
    float a = rough_angle(x);
    integer n = nearest_integer(a, 0.5 * TWO_OVER_PI);
    return xor_sign(rough_signed_sin(a, n.value + n.value, n.n), sign_bit(x));
}

HELPER float rough_cos(float x)
{
    // cos a = (-1)^n sin(a - (2n - 1) pi / 2), with n the integer nearest to a / pi + 1/2.
    float a = rough_angle(x);
    integer n = nearest_integer(madd(a, 0.5 * TWO_OVER_PI, 0.5));
    return rough_signed_sin(a, madd(n.value, 2, -1), n.n);
}

// 1 / x = y (1 + e + e^2) within e^3 < 2^-12.9, for the seed y and e = 1 - x y. x is far from overflow and underflow.
HELPER float rough_reciprocal(float x)
{
#if CLC_EXACT_DIVISION
    return 1 / x;
#else
    float y = reciprocal_seed(x);
    float e = madd(-x, y, 1);
    return madd(y, madd(e, e, e), y);
#endif
}

// With a = n pi / 2 + r and |r| <= 0.8, tan a is tan r for an even n, and -1 / tan r for an odd one.
HELPER float rough_tan(float x)
{
    float a = rough_angle(x);
    integer n = nearest_integer(a, TWO_OVER_PI);
    float r = rough_reduce(a, n.value);
    float t = madd(r * (r * r), POLYNOMIAL(r * r, ROUGH_TAN), r);
    return xor_sign(pick((n.n & 1) != 0, -rough_reciprocal(t), t), sign_bit(x));
}

// 1 / sqrt(x) within 2^-17, by two Newton steps, for a normal x > 0.
HELPER float normal_rsqrt(float x)
{
    return rsqrt_step(x, rsqrt_step(x, rsqrt_seed(x)));
}

// A device's exact root and quotient are faster than any estimate that is made of plain arithmetic. So where
// BY_NEAREST_STEPS holds, the three below are correctly rounded in each step, with subnormals.
BUILTIN float __clc_sqrt(float x);
EXPORT float __clc_OpFDiv(float x, float y);

HELPER float rough_sqrt(float x)
{
#if CLC_HAS_EXACT_SQRT && CLC_HAS_SUBNORMALS
    return sqrt(x);
#elif BY_NEAREST_STEPS
    return __clc_sqrt(x);
#else
    float special = pick(is_zero_or_subnormal(x), copy_sign(0, sign_bit(x)), pick(is_negative(x), NOT_A_NUMBER, x));
    return pick(is_positive_normal(x), x * normal_rsqrt(x), special);
#endif
}

HELPER float rough_rsqrt(float x)
{
#if CLC_HAS_EXACT_SQRT && CLC_HAS_EXACT_DIVISION && CLC_HAS_SUBNORMALS
    return 1 / sqrt(x);
#else
    // No root is subnormal.
    float a = BY_NEAREST_STEPS ? rough_sqrt(x) : x;
    float special = pick(is_zero_or_subnormal(a), copy_sign(INFINITE, sign_bit(a)),
                         pick(to_bits(a) == INFINITY_BITS, 0, NOT_A_NUMBER));
    return pick(is_positive_normal(a), BY_NEAREST_STEPS ? nearest_reciprocal(a) : normal_rsqrt(a), special);
#endif
}

HELPER float rough_divide(float x, float y)
{
#if CLC_HAS_EXACT_DIVISION && CLC_HAS_SUBNORMALS
    return x / y;
#elif BY_NEAREST_STEPS
    return __clc_OpFDiv(x, y);
#else
    // x / y = (u.m / v.m) 2^(u.e - v.e). Special values take x * (1 / y), where flipping the exponent field swaps
    // 0 and infinity.
    scaled u = unpack(x), v = unpack(y);
    float quotient = xor_sign(scale_any(u.m * rough_reciprocal(v.m), u.e - v.e), sign_bit(x) ^ sign_bit(y));
    float inverse = pick(is_zero(y) || is_infinite(y), from_bits(to_bits(y) ^ INFINITY_BITS), sign_or_special(y));
    return pick(is_finite_nonzero(x) && is_finite_nonzero(y), quotient, sign_or_special(x) * inverse);
#endif
}
