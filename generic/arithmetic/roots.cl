// The bits of __clc_sqrt and __clc_rsqrt, subnormal arguments included, from the instructions of a device that flushes.
#include <clc/flushing.h>
#include <clc/primitives.h>

#if !CLC_HALF

// x, or for a subnormal x / 2^emin, which is normal.
HELPER real raised_if_subnormal(real x)
{
    return pick(has_zero_exponent(x), copy_sign(from_bits(abs_bits(x) | ONE_BITS) - 1, sign_bit(x)), x);
}

// The device's root is right for normal numbers. No root is subnormal.
EXPORT real __clc_device_tested_sqrt(real x)
{
    real root = sqrt(raised_if_subnormal(x));
    return pick(has_zero_exponent(x), root * power_of_two(EXPONENT_MIN / 2), root);
}

// So is its division. k sqrt(k^-2 / x), where k keeps the quotient normal and changes no digit. |x| and the sign of k
// serve -0.
EXPORT real __clc_device_tested_rsqrt(real x)
{
    bool small = abs_bits(x) < abs_bits(1);
    real k = pick(has_zero_exponent(x), power_of_two(32 - EXPONENT_MIN / 2), pick(small, 0x1p32, 0x1p-32));
    real root = sqrt(pick(small, 0x1p-64, 0x1p64) / magnitude(raised_if_subnormal(x)));
    return root * pick(to_bits(x) > SIGN_BIT, NOT_A_NUMBER, xor_sign(k, sign_bit(x)));
}

#endif

#if CLC_FLOAT

NATIVE float native_rsqrt(float x);

// sqrt m for m in [1, 4), with a fused fma and an inverse root within 6 ULP. One step of Goldschmidt's iteration takes
// g near sqrt m and h near 1 / (2 sqrt m), and the exact residual gives the rounded root (Markstein, 2004).
HELPER float fused_root(float m)
{
    float y = native_rsqrt(m), g = m * y, h = 0.5f * y, e = fma(-g, h, 0.5f);
    g = fma(g, e, g), h = fma(h, e, h);
    return fma(fma(-g, g, m), h, g);
}

// The same with no care for a subnormal x.
EXPORT float __clc_device_fused_flushed_sqrt(float x)
{
    // x = m 4^n, and `steps` is 2n in the exponent field.
    int steps = (to_bits(x) - ONE_BITS) & -(2 * IMPLICIT_BIT);
    float root = from_bits(to_bits(fused_root(from_bits(to_bits(x) - steps))) + (steps >> 1));
    return pick(is_finite_positive(x), root, pick(to_bits(x) > SIGN_BIT, NOT_A_NUMBER, x));
}

EXPORT float __clc_device_fused_sqrt(float x)
{
    float root = __clc_device_fused_flushed_sqrt(raised_if_subnormal(x));
    return pick(has_zero_exponent(x), root * power_of_two(EXPONENT_MIN / 2), root);
}

#endif
