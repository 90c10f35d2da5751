// The logarithms and the inverse hyperbolic functions.
#include "generic/math/log.h"
#include "rounded.h"

BUILTIN float __clc_rounded_log(float x)
{
    scaled u = unpack_from(x, SQRT_HALF);
    return log_special(x, MENDED(log, x, narrow(wide_log(u.m, u.e))));
}

BUILTIN float __clc_rounded_log2(float x)
{
    scaled u = unpack_from(x, SQRT_HALF);
    return log_special(x, MENDED(log2, x, narrow(wide_log2(u.m, u.e))));
}

BUILTIN float __clc_rounded_log10(float x)
{
    scaled u = unpack_from(x, SQRT_HALF);
    return log_special(x, MENDED(log10, x, narrow(wide_log10(u.m, u.e))));
}

BUILTIN float __clc_rounded_log1p(float x)
{
    return unless_tiny(x, log_special(x + 1, MENDED(log1p, x, narrow(wide_log1p(x)))));
}

BUILTIN float __clc_rounded_asinh(float x)
{
    float y = with_sign_of(x, MENDED(asinh, magnitude(x), narrow(wide_asinh(magnitude(x)))));
    return pick(is_finite(x), unless_tiny(x, y), x);
}

BUILTIN float __clc_rounded_acosh(float x)
{
    return pick(x < 1, NOT_A_NUMBER, pick(is_finite(x), MENDED(acosh, x, narrow(wide_acosh(x))), x));
}

BUILTIN float __clc_rounded_atanh(float x)
{
    float a = magnitude(x), y = MENDED(atanh, a, narrow(wide_atanh(a)));
    return unless_tiny(x, with_sign_of(x, pick(a < 1, y, pick(a == 1, INFINITE, NOT_A_NUMBER))));
}
