// Cheap sin, cos and tan. Up to 2^16 they have a relative error, as OpenCL asks of half_sin. A larger angle is first
// folded into one turn, which adds an absolute error of 2^-19 to it.
#pragma once

#include "../math/trig_reduce.h"
#include "roots.h"
#include "rough.coef.h"

// a modulo 2 pi, for a finite a >= 2^12: payne_hanek_reduce(), but only the upper word of a / (2 pi) modulo 1. The
// second word of the window moves that by up to 2^-8, so the upper 16 bits of each factor will do for its product.
SLOW_PATH float fold_angle(float a)
{
    uint m = (to_bits(a) & FRACTION_MASK) | IMPLICIT_BIT, window[3];
    two_over_pi_window(exponent_of(a) - 12, window);
    uint turns = m * window[0] + ((m >> 8) * (window[1] >> 14 & 0xffff) >> 8);
    return to_real(turns >> 8) * (HALF_PI.hi * 0x1p-22f);
}

// |x|, or for a huge x a small angle that stands for it. rough_reduce() turns an infinity into a NaN.
HELPER float rough_angle(float x)
{
    float a = magnitude(x);
    bool huge = is_within(a, 0x1.000002p16f, INFINITE);
#if CLC_SKIPS_LOOPS
    return IF_ORDINARY(!huge, a, fold_angle(a));
#else
    if (RARELY(huge))
        a = pick(huge, fold_angle(a), a);
    return a;
#endif
}

// a - k pi / 2 by Cody and Waite's method, for an integer k below 2^16. Without fma the parts have 24 - 16 = 8 bits.
HELPER float rough_reduce(float a, float k)
{
#pragma unroll
    for (int i = 0; i < (CLC_FMA ? COUNT(FUSED_HALF_PI) : COUNT(SHORT_HALF_PI)); i++)
        a = madd(k, -(CLC_FMA ? FUSED_HALF_PI : SHORT_HALF_PI)[i], a);
    return a;
}

// (-1)^n sin r, for r = a - k pi / 2 in about [-pi / 2, pi / 2]. The polynomial passes 1 just before pi / 2, so the
// clamp also makes cos 0 exact.
HELPER float rough_signed_sin(float a, float k, int n)
{
    float r = rough_reduce(a, k);
    return xor_sign(clamped(madd(r * (r * r), POLYNOMIAL(r * r, ROUGH_SIN), r), -1.0, 1.0), (uint)n << 31);
}

// sin a = (-1)^n sin(a - n pi), with n the integer nearest to a / pi. Here and below, a is rough_angle(x).
HELPER float rough_sin(float x, float a)
{
    integer n = nearest_integer(a, 0.5 * TWO_OVER_PI);
    return odd_extension(x, rough_signed_sin(a, n.value + n.value, n.n));
}

// cos a = (-1)^n sin(a - (2n - 1) pi / 2), with n the integer nearest to a / pi + 1/2.
HELPER float rough_cos(float a)
{
    integer n = nearest_integer(madd(a, 0.5 * TWO_OVER_PI, 0.5));
    return rough_signed_sin(a, madd(n.value, 2, -1), n.n);
}

// With a = n pi / 2 + r and |r| <= 0.8, tan a is tan r for an even n, and -1 / tan r for an odd one.
HELPER float rough_tan(float x, float a)
{
    integer n = nearest_integer(a, TWO_OVER_PI);
    float r = rough_reduce(a, n.value);
    float t = madd(r * (r * r), POLYNOMIAL(r * r, ROUGH_TAN), r);
    // An even n may have t = 0, which must not be divided by.
    bool odd = (n.n & 1) != 0;
    return odd_extension(x, pick(odd, -rough_reciprocal(pick(odd, t, 1)), t));
}
