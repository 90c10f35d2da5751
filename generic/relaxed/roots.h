// Cheap roots and quotients. A device's exact root and quotient are faster than any estimate that is made of plain
// arithmetic. So where BY_NEAREST_STEPS holds, these are correctly rounded in each step, with subnormals.
#pragma once

#include <clc/nearest.h>
#include <clc/ordinary.h>
#include <clc/seed.h>

BUILTIN float __clc_sqrt(float x);
EXPORT float __clc_OpFDiv(float x, float y);

HELPER bool is_zero_or_subnormal(float x)
{
    return abs_bits(x) < (int)IMPLICIT_BIT;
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

HELPER float rough_sqrt(float x)
{
#if CLC_HAS_EXACT_SQRT && CLC_HAS_SUBNORMALS
    return sqrt(x);
#elif BY_NEAREST_STEPS
    return __clc_sqrt(x);
#else
    float special = pick(is_zero_or_subnormal(x), copy_sign(0, sign_bit(x)), pick(is_negative(x), NOT_A_NUMBER, x));
    return pick(is_positive_normal(x), nearest_root(x), special);
#endif
}

// 1 / sqrt(x) within 3 ULP, for a normal x > 0. It is a float only for a power of 4, which the select makes exact.
HELPER float normal_rsqrt(float x)
{
    bool is_power_of_4 = (to_bits(x) & (2 * IMPLICIT_BIT - 1)) == IMPLICIT_BIT;
    return pick(is_power_of_4, power_of_two(-exponent_of(x) >> 1), newton_rsqrt(x));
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
    // x / y = (u.m / v.m) 2^(u.e - v.e). The step with the residual squares the error of q to 2^-25.8, so a quotient
    // that is a float is exact. Special values take x * (1 / y), where flipping the exponent field swaps 0 and
    // infinity.
    scaled u = unpack(x), v = unpack(y);
    float estimate = rough_reciprocal(v.m), q = u.m * estimate;
    q = madd(residual(q, v.m, u.m), estimate, q);
    float quotient = xor_sign(scale_any(q, u.e - v.e), sign_bit(x) ^ sign_bit(y));
    float inverse = pick(is_zero(y) || is_infinite(y), from_bits(to_bits(y) ^ INFINITY_BITS), sign_or_special(y));
    return pick(is_finite_nonzero(x) && is_finite_nonzero(y), quotient, sign_or_special(x) * inverse);
#endif
}
