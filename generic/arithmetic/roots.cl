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

#include "fused.h"

// 2n in the exponent field, for a normal x = m 4^n with m in [1, 4).
HELPER int even_steps(float x)
{
    return (to_bits(x) - ONE_BITS) & -(2 * IMPLICIT_BIT);
}

// The device has what fused.h needs. This first one takes no subnormal.
EXPORT float __clc_device_fused_flushed_sqrt(float x)
{
    float root = from_bits(to_bits(fused_root(from_bits(to_bits(x) - even_steps(x)))) + (even_steps(x) >> 1));
    return pick(is_finite_positive(x), root, pick(to_bits(x) > SIGN_BIT, NOT_A_NUMBER, x));
}

EXPORT float __clc_device_fused_sqrt(float x)
{
    float root = __clc_device_fused_flushed_sqrt(raised_if_subnormal(x));
    return pick(has_zero_exponent(x), root * power_of_two(EXPONENT_MIN / 2), root);
}

// Flipping the exponent field swaps 0 and infinity.
EXPORT float __clc_device_fused_rsqrt(float x)
{
    float a = raised_if_subnormal(x);
    int steps = (even_steps(a) >> 1) + pick(has_zero_exponent(x), EXPONENT_MIN / 2 * (int)IMPLICIT_BIT, 0);
    // m is in [1, 4), so it is the significand or twice that.
    float m = from_bits(to_bits(a) - even_steps(a));
    float inverse = from_bits(to_bits(fused_reciprocal(significand(a))) + to_bits(significand(a)) - to_bits(m));
    float root = from_bits(to_bits(fused_root(inverse)) - steps);
    float special =
        pick(is_zero(x) | (to_bits(x) == INFINITY_BITS), from_bits(to_bits(x) ^ INFINITY_BITS), NOT_A_NUMBER);
    return pick(is_finite_positive(x), root, special);
}

#endif
