// The device's comparison is right unless both numbers are zero or subnormal, which a constant operand often rules out.
#include <clc/flushing.h>

// y if x is a NaN or a is below b, and otherwise x.
HELPER real number_among(real x, real y, real a, real b)
{
    bool are_tiny = has_zero_exponent(from_bits(to_bits(a) | to_bits(b)));
    return pick((a < b) | (are_tiny & (ordered_bits(a) < ordered_bits(b))) | (x != x), y, x);
}

BUILTIN real __clc_fmax(real x, real y)
{
    return number_among(x, y, x, y);
}

BUILTIN real __clc_fmin(real x, real y)
{
    return number_among(x, y, y, x);
}
