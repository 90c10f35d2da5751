// The circular functions, of radians and of half turns.
#include "rounded.h"

BUILTIN float __clc_rounded_sin(float x)
{
    return unless_tiny(x, with_sign_of(x, MENDED(sin, magnitude(x), narrow(wide_sin(magnitude(x))))));
}

BUILTIN float __clc_rounded_cos(float x)
{
    return MENDED(cos, magnitude(x), narrow(wide_cos(magnitude(x))));
}

BUILTIN float __clc_rounded_sincos(float x, private float *cosine)
{
    *cosine = __clc_rounded_cos(x);
    return __clc_rounded_sin(x);
}

BUILTIN float __clc_rounded_tan(float x)
{
    return unless_tiny(x, with_sign_of(x, MENDED(tan, magnitude(x), narrow(wide_tan(magnitude(x))))));
}

// sinpi(n + r) = (-1)^n sinpi r, but is +0 at a positive integer.
BUILTIN float __clc_rounded_sinpi(float x)
{
    whole_and_rest a = split_off_integer(x);
    float y = xor_sign(narrow_gradually(wide_sinpi(from_float(magnitude(a.r)))), a.parity ^ sign_bit(a.r));
    return with_sign_of(x, MENDED(sinpi, magnitude(x), pick(to_bits(a.r) == 0, 0, y)));
}

// Its zeros are all +0.
BUILTIN float __clc_rounded_cospi(float x)
{
    whole_and_rest a = split_off_integer(x);
    float y = narrow(wide_cospi(a.r));
    return MENDED(cospi, magnitude(x), pick(is_zero(y), 0, xor_sign(y, a.parity)));
}

// Beyond 1/4, tanpi r = 1 / tanpi(1/2 - r). At a pole n is even, so r has the sign that is wanted; at a zero that is
// the sign of (-1)^n.
BUILTIN float __clc_rounded_tanpi(float x)
{
    whole_and_rest a = split_off_integer(x);
    float r = magnitude(a.r);
    float y = narrow_gradually(wide_tanpi(from_float(pick(r > 0.25, 0.5 - r, r)), r > 0.25));
    return with_sign_of(x, MENDED(tanpi, magnitude(x), xor_sign(y, pick(to_bits(a.r) == 0, a.parity, sign_bit(a.r)))));
}
