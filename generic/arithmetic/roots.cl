// The bits of __clc_sqrt and __clc_rsqrt, subnormal arguments included, from the instructions of a device that flushes.
#include <clc/flushing.h>
#include <clc/primitives.h>

#if !CLC_HALF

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

// The device has what fused.h needs. This first one takes no subnormal.
EXPORT float __clc_device_fused_flushed_sqrt(float x)
{
    return flushed_fused_root(x);
}

EXPORT float __clc_device_fused_sqrt(float x)
{
    return any_fused_root(x);
}

EXPORT float __clc_device_fused_rsqrt(float x)
{
    return any_fused_inverse_root(x);
}

#endif
