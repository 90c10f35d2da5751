// The steps of steps.h, from what OpenCL promises of any device.
#include "steps.h"

NATIVE real ldexp(real x, int n);

PRIMITIVE real times_power_of_two(real x, int n)
{
    return ldexp(x, n);
}

// The factor's exponent field is the complement of the number's, which gives L = 2.
PRIMITIVE unpacked normalised(real x)
{
    unpacked u = clear_of_subnormals(fabs(x));
    real factor = from_high_word(~high_word(u.m) & HIGH_EXPONENT);
    return (unpacked){u.m * factor, u.e + EXPONENT_BIAS - (int)(high_word(factor) >> HIGH_FRACTION_BITS)};
}

PRIMITIVE real limited(real x, real limit)
{
    return pick_high(fabs(x) > limit, signed_as(limit, x), x);
}

PRIMITIVE real special_logarithm(real x)
{
    return from_high_word(pick(x == 0, high_word(-INFINITE), pick(x > 0, HIGH_EXPONENT, high_word(NOT_A_NUMBER))));
}
