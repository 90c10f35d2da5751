// A sum with gradual underflow on any device: small terms are added in units of 2^emin, where none is subnormal.
#include <clc/primitives.h>

// x / 2^emin, for |x| < 1.
HELPER real over_least_normal(real x)
{
    real subnormal = copy_sign(from_bits(abs_bits(x) | ONE_BITS) - 1, sign_bit(x));
    return pick(abs_bits(x) < (sbits)IMPLICIT_BIT, subnormal, from_bits(to_bits(x) + ONE_BITS - IMPLICIT_BIT));
}

PRIMITIVE real gradual_sum(real a, real b)
{
    if (CLC_HAS_SUBNORMALS)
        return a + b;

    // From 2^(emin + P + 2) on, a subnormal is below a quarter of the last bit: it is rounded away, flushed or not, and
    // the sum is zero or normal.
    bool small = maximum(abs_bits(a), abs_bits(b)) < abs_bits(power_of_two(EXPONENT_MIN + PRECISION + 2));
    return pick(small, scale(over_least_normal(a) + over_least_normal(b), EXPONENT_MIN), a + b);
}
