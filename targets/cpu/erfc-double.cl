// erfc by one formula for all a = |x|, and erfc(-a) = 2 - erfc a. Double has the formula of generic/math/erfc.h. Float
// works in double, with erfc a = e^(-a^2) v p(v) and v = 1 / (a + 3).
#include "erfc.coef.h"
#include "generic/math/erfc.h"
#include "wide.h"

EXPORT float __clc_erfc(float x)
{
    // From 10.06 on, erfc a rounds to 0.
    float size = magnitude_of_float(x);
    double a = 10.125f < size ? 10.125f : size, v = 1 / (a + 3);
    float y = (float)(wide_exp2(a * a * -INV_LN2) * v * POLYNOMIAL(v, WIDE_ERFC));
    return x < 0 ? 2 - y : y;
}

BUILTIN real __clc_erfc(real x)
{
    real y = round_and_scale(erfc_by_bend(clamped_abs(x, ERFC_ARG_MAX), ERFC_WHOLE_BEND, COUNT(ERFC_WHOLE_BEND)));
    return pick(x < 0, 2 - y, y);
}
