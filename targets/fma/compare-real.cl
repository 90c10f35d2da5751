// The device's comparison is right unless both numbers are zero or subnormal, which a constant operand often rules out.
#include <clc/flushing.h>

// y if x is a NaN or a is below b, and otherwise x.
HELPER real number_among(real x, real y, real a, real b)
{
    if (RARELY(has_zero_exponent(from_bits(to_bits(x) | to_bits(y)))))
        return pick(is_less(a, b) | is_nan(x), y, x);
    return pick((a >= b) | (y != y), x, y);
}

BUILTIN real __clc_fmax(real x, real y)
{
    return number_among(x, y, x, y);
}

BUILTIN real __clc_fmin(real x, real y)
{
    return number_among(x, y, y, x);
}
