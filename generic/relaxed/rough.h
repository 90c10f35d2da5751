// Cheap float code, for the half_*, native_* and fast_* builtins and for relaxed math. "Rough" is good to about 12
// bits and "fair" to a few ULP. OpenCL lets these flush subnormals; where a device might, they do so on purpose, and
// so still give the same bits everywhere.
#pragma once

#include "../math/pow.h"
#include "../math/trig.coef.h"
#include "rough.coef.h"
#include <clc/seed.h>

HELPER bool is_below_normal(float x)
{
    return size_of(x) < (int)UNIT_BIT;
}

HELPER bool is_positive_normal(float x)
{
    return to_bits(x) - UNIT_BIT < INFINITY_BITS - UNIT_BIT;
}

HELPER float without_subnormal(float x)
{
    return pick(is_below_normal(x), with_sign(0, sign_of(x)), x);
}

// Flushed if the device might flush it.
HELPER float flushed(float x)
{
    return CLC_SUBNORMALS ? x : without_subnormal(x);
}

// 2^x = 2^n * 2^r, with r in [0, 1]. At the two ends the bits of 2^n are those of 0 and of infinity.
HELPER float cheap_exp2(float x, bool fair)
{
    float c = bound(x, -126.5, 128.0);
    integer n = nearest(c - 0.5);
    float r = c - n.value;
    float slope = fair ? POLYNOMIAL(r, FAIR_EXP2) : POLYNOMIAL(r, ROUGH_EXP2);
    return madd(r, slope, 1) * power_of_two(n.n);
}

// For a normal x > 0.
HELPER float normal_log2(float x, bool fair)
{
    scaled u = unpack_normal(x, SQRT_HALF);
    float f = u.m - 1;
    return madd(f, fair ? POLYNOMIAL(f, FAIR_LOG2) : POLYNOMIAL(f, ROUGH_LOG2), to_real(u.e));
}

HELPER float cheap_log2(float x, bool fair)
{
    float special = pick(is_below_normal(x), -INFINITE, pick(is_negative(x), NOT_A_NUMBER, x));
    return pick(is_positive_normal(x), normal_log2(x, fair), special);
}

// |x|^y for a normal x. The exponential multiplies the error of the logarithm by up to 128.
HELPER float rough_power(float x, float y)
{
    return cheap_exp2(tame_exponent(y) * normal_log2(magnitude(x), true), false);
}

// |x|. OpenCL asks for accuracy up to 2^16; far beyond, 0 stands in, which keeps the result in range.
HELPER float rough_angle(float x)
{
    return pick(magnitude(x) > INTEGRAL / 4 && is_finite(x), 0, flushed(magnitude(x)));
}

// a - k * pi / 2, for an integer k below 2^16.
HELPER float rough_reduce(float a, float k)
{
#pragma unroll
    for (int i = 0; i < (CLC_FMA ? COUNT(FUSED_HALF_PI) : COUNT(SHORT_HALF_PI)); i++)
        a = madd(k, -(CLC_FMA ? FUSED_HALF_PI : SHORT_HALF_PI)[i], a);
    return a;
}

// sin(a - k * pi / 2), negated if n is odd.
HELPER float rough_wave(float a, float k, int n)
{
    float r = rough_reduce(a, k);
    return flip(madd(r * (r * r), POLYNOMIAL(r * r, ROUGH_SIN), r), (uint)n << 31);
}

HELPER float rough_sin(float x)
{
    float a = rough_angle(x);
    integer n = nearest(a, 0.5 * TWO_OVER_PI);
    return flip(rough_wave(a, n.value + n.value, n.n), sign_of(x));
}

HELPER float rough_cos(float x)
{
    // cos a = sin(a + pi / 2).
    float a = rough_angle(x);
    integer n = nearest(madd(a, 0.5 * TWO_OVER_PI, 0.5));
    return rough_wave(a, madd(n.value, 2, -1), n.n);
}

// 1 / x, far from overflow and underflow.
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

HELPER float rough_tan(float x)
{
    float a = rough_angle(x);
    integer n = nearest(a, TWO_OVER_PI);
    float r = rough_reduce(a, n.value);
    float t = madd(r * (r * r), POLYNOMIAL(r * r, ROUGH_TAN), r);
    return flip(pick((n.n & 1) != 0, -rough_reciprocal(t), t), sign_of(x));
}

// For a normal x > 0.
HELPER float rough_inverse_root(float x)
{
    return refine_inverse_root(x, refine_inverse_root(x, inverse_root_seed(x)));
}

HELPER float rough_rsqrt(float x)
{
    float special =
        pick(is_below_normal(x), with_sign(INFINITE, sign_of(x)), pick(to_bits(x) == INFINITY_BITS, 0, NOT_A_NUMBER));
    return pick(is_positive_normal(x), rough_inverse_root(x), special);
}

HELPER float rough_sqrt(float x)
{
#if CLC_EXACT_SQRT
    return sqrt(x);
#else
    float special = pick(is_below_normal(x), with_sign(0, sign_of(x)), pick(is_negative(x), NOT_A_NUMBER, x));
    return pick(is_positive_normal(x), x * rough_inverse_root(x), special);
#endif
}

HELPER float rough_divide(float x, float y)
{
#if CLC_EXACT_DIVISION
    return x / y;
#else
    // As far as their kind goes, zero and infinity are each other's reciprocals.
    scaled u = unpack(x), v = unpack(y);
    float quotient = flip(scale_far(u.m * rough_reciprocal(v.m), u.e - v.e), sign_of(x) ^ sign_of(y));
    float inverse = pick(is_zero(y) || is_infinite(y), from_bits(to_bits(y) ^ INFINITY_BITS), stand_in(y));
    return pick(is_ordinary(x) && is_ordinary(y), quotient, stand_in(x) * inverse);
#endif
}
