// First estimates in float, from what OpenCL promises of any device.
#include "steps.h"

NATIVE float native_rsqrt(float x);

PRIMITIVE float reciprocal(float x)
{
    return 1 / x;
}

// A GPU has one instruction for this and for rsqrt, so it meets OpenCL's limit.
PRIMITIVE float inverse_root_estimate(float x)
{
    return native_rsqrt(x);
}

// The small terms keep the results finite at zero.
PRIMITIVE float root_estimate(float x)
{
    return x * native_rsqrt(x + power_of_two(EXPONENT_MIN));
}

PRIMITIVE float half_over_root(float x, float root)
{
    (void)root;
    return 0.5 * native_rsqrt(x + power_of_two(EXPONENT_MIN));
}

// In the terms of seed.h, L(y) = -L(a) / 3 - 68 / 1024 gives y = a^(-1/3) within 3.5%. With e = 1 - a y^3, the true
// value is y (1 + e / 3 + 2 e^2 / 9 + ...). Three terms of that leave 2^-12, and two of its square's then leave 2^-21.
PRIMITIVE float minus_two_thirds_power(float a)
{
    const uint offset = ONE_BITS / 3 * 4 - IMPLICIT_BIT / 1024 * 68;
    float y = from_bits((int)fma((float)(int)to_bits(a), -1.0f / 3, (float)offset));
    float e = fma(-a * y * y, y, 1);
    y = fma(y * e, fma(e, 2.0f / 9, 1.0f / 3), y);
    float square = y * y;
    return fma(square * (2.0f / 3), fma(-a * y, square, 1), square);
}
