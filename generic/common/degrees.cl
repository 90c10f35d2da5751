// x * 180 / pi and x * pi / 180. With |x| = m * 2^e, the constant as a pair is multiplied by m, rounded, and scaled.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   degrees: float 0.75 ULP at 0x1.5bc6p-133, of all inputs; double 0.75 ULP at 0x0.02eaa4fd9833dp-1022, sampled.
//   radians: float 0.75 ULP at 0x1.cafe52p-122, of all inputs; double 0.75 ULP at 0x1.2d22d2fe23ce3p-1017, sampled.
#include "degrees.coef.h"
#include <clc/exponent.h>

HELPER real times_constant(real x, pair factor)
{
    scaled u = unpack(x);
    return pick(is_finite_nonzero(x), xor_sign(round_and_scale((scaled_pair){multiply(factor, u.m), u.e}), sign_bit(x)),
                x);
}

BUILTIN real __clc_degrees(real x)
{
    return times_constant(x, DEGREES_PER_RADIAN);
}

BUILTIN real __clc_radians(real x)
{
    return times_constant(x, RADIANS_PER_DEGREE);
}
