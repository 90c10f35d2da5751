// The exponentials and their kin. Each argument is clamped where the result no longer changes.
#include "rounded.h"

BUILTIN float __clc_rounded_exp(float x)
{
    return MENDED(exp, x, narrow_gradually(wide_exp(clamped(x, -105.0, 105.0))));
}

BUILTIN float __clc_rounded_exp2(float x)
{
    return MENDED(exp2, x, narrow_gradually(wide_exp2(clamped(x, -151.0, 151.0))));
}

BUILTIN float __clc_rounded_exp10(float x)
{
    return MENDED(exp10, x, narrow_gradually(wide_exp10(clamped(x, -46.0, 46.0))));
}

BUILTIN float __clc_rounded_expm1(float x)
{
    return unless_tiny(x, MENDED(expm1, x, narrow(wide_expm1(clamped(x, -90.0, 90.0)))));
}

BUILTIN float __clc_rounded_sinh(float x)
{
    return unless_tiny(x, with_sign_of(x, MENDED(sinh, magnitude(x), narrow(wide_sinh(clamped_abs(x, 90))))));
}

BUILTIN float __clc_rounded_cosh(float x)
{
    return MENDED(cosh, magnitude(x), narrow(wide_cosh(clamped_abs(x, 90))));
}

BUILTIN float __clc_rounded_tanh(float x)
{
    return unless_tiny(x, with_sign_of(x, MENDED(tanh, magnitude(x), narrow(wide_tanh(clamped_abs(x, 10))))));
}

BUILTIN float __clc_rounded_erf(float x)
{
    double a = from_float(unless_tiny(magnitude(x), clamped_abs(x, 3.92)));
    return with_sign_of(x, MENDED(erf, magnitude(x), magnitude(narrow_gradually(wide_erf(a)))));
}

BUILTIN float __clc_rounded_erfc(float x)
{
    return MENDED(erfc, x, narrow_gradually(wide_erfc(clamped_abs(x, 10.1), is_negative(x))));
}
