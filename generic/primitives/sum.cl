// A sum with gradual underflow on any device: small terms are added in units of 2^emin, where none is subnormal.
#include <clc/primitives.h>

// x / 2^emin for a `small` x, which is below 1. Any other x stays as it is.
HELPER real over_least_normal(real x, bool small)
{
    bool subnormal = abs_bits(x) < (sbits)IMPLICIT_BIT;
    real raised = copy_sign(raised_if(subnormal, magnitude(x)), sign_bit(x));
    return from_bits(to_bits(raised) + pick(small && !subnormal, ONE_BITS - IMPLICIT_BIT, 0));
}

PRIMITIVE real gradual_sum(real a, real b)
{
    if (CLC_HAS_SUBNORMALS)
        return a + b;

    // From 2^(emin + P + 2) on, a subnormal is below a quarter of the last bit: it is rounded away, flushed or not, and
    // the sum is zero or normal.
    bool small = maximum(abs_bits(a), abs_bits(b)) < abs_bits(power_of_two(EXPONENT_MIN + PRECISION + 2));
    return pick(small, scale(over_least_normal(a, small) + over_least_normal(b, small), EXPONENT_MIN), a + b);
}
