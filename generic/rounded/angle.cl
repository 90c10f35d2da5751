// The inverse circular functions.
#include "rounded.h"

// Beyond 1/2, asin a = pi / 2 - 2 asin s, for the s of wide_arcsine().
HELPER double arcsine(double a, bool is_far, bool in_radians)
{
    return wide_arcsine(a, pick(is_far, 0.5, 0), pick(is_far, -2.0, 1), in_radians);
}

// pi / 2 - asin x up to 1/2; beyond it 2 asin s on the right, and pi - 2 asin s on the left.
HELPER double arccosine(float x, bool in_radians)
{
    bool is_far = magnitude(x) > 0.5;
    float half_turns = pick(is_far, pick(is_negative(x), 1.0, 0), 0.5);
    return wide_arcsine(magnitude(x), half_turns, with_sign_of(x, pick(is_far, 2.0, -1)), in_radians);
}

BUILTIN float __clc_rounded_asin(float x)
{
    float a = magnitude(x);
    return unless_tiny(x, with_sign_of(x, MENDED(asin, a, narrow(arcsine(a, a > 0.5, true)))));
}

BUILTIN float __clc_rounded_asinpi(float x)
{
    float a = magnitude(x);
    return with_sign_of(x, MENDED(asinpi, a, narrow_gradually(arcsine(from_float(a), a > 0.5, false))));
}

BUILTIN float __clc_rounded_acos(float x)
{
    return MENDED(acos, x, narrow(arccosine(x, true)));
}

BUILTIN float __clc_rounded_acospi(float x)
{
    return MENDED(acospi, x, narrow(arccosine(x, false)));
}

BUILTIN float __clc_rounded_atan(float x)
{
    return unless_tiny(x, with_sign_of(x, MENDED(atan, magnitude(x), narrow(wide_atan(magnitude(x), true)))));
}

BUILTIN float __clc_rounded_atanpi(float x)
{
    float a = magnitude(x);
    return with_sign_of(x, MENDED(atanpi, a, narrow_gradually(wide_atan(from_float(a), false))));
}

// Two infinities have the angle of (1, 1), and two zeros that of (1, 0).
HELPER float angle_of_point(float y, float x, bool in_radians)
{
    bool are_infinite = is_infinite(x) & is_infinite(y), are_zero = is_zero(x) & is_zero(y);
    double rise = from_float(pick(are_infinite, 1, magnitude(y)));
    double run = from_float(pick(are_infinite | are_zero, 1, magnitude(x)));
    return with_sign_of(y, narrow_gradually(wide_atan2(rise, run, is_negative(x), in_radians, RESULT_PRECISION)));
}

BUILTIN float __clc_rounded_atan2(float y, float x)
{
    return angle_of_point(y, x, true);
}

BUILTIN float __clc_rounded_atan2pi(float y, float x)
{
    return angle_of_point(y, x, false);
}
