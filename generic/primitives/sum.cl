#include <clc/primitives.h>

// x * 2^-EXPONENT_MIN, for a small x.
HELPER real in_least_normals(real x)
{
    real subnormal = with_sign(from_bits(size_of(x) | ONE_BITS) - 1, sign_of(x));
    return pick(size_of(x) < (whole)UNIT_BIT, subnormal, from_bits(to_bits(x) + ONE_BITS - UNIT_BIT));
}

PRIMITIVE real gradual_sum(real a, real b)
{
    if (CLC_SUBNORMALS)
        return a + b;

    // Beside a larger term a subnormal is rounded away, and the sum is zero or normal.
    bool small = greatest(size_of(a), size_of(b)) < size_of(power_of_two(EXPONENT_MIN + PRECISION + 2));
    return pick(small, scale(in_least_normals(a) + in_least_normals(b), EXPONENT_MIN), a + b);
}
