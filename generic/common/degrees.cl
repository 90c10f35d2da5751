#include "degrees.coef.h"
#include <clc/exponent.h>

HELPER real times_constant(real x, pair factor)
{
    scaled u = unpack(x);
    return pick(is_ordinary(x), flip(finish((scaled_pair){multiply(factor, u.m), u.e}), sign_of(x)), x);
}

BUILTIN real __clc_degrees(real x)
{
    return times_constant(x, DEGREES_PER_RADIAN);
}

BUILTIN real __clc_radians(real x)
{
    return times_constant(x, RADIANS_PER_DEGREE);
}
