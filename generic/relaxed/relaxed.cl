// What the linker takes instead of the full functions under -cl-fast-relaxed-math. OpenCL then still asks for about
// 3 ULP of the exponentials and logarithms, but only 11 bits of the rest.
#include "rough.h"

EXPORT float __clc_relaxed_exp2(float x)
{
    return approximate_exp2(x, true);
}

EXPORT float __clc_relaxed_exp(float x)
{
    return approximate_exp2(INV_LN2 * x, true);
}

EXPORT float __clc_relaxed_exp10(float x)
{
    return fair_exp10(x);
}

EXPORT float __clc_relaxed_log2(float x)
{
    return approximate_log2(x, true);
}

EXPORT float __clc_relaxed_log(float x)
{
    return approximate_log2(x, true) * ROUGH_LN2;
}

EXPORT float __clc_relaxed_log10(float x)
{
    return fair_log10(x);
}

EXPORT float __clc_relaxed_sin(float x)
{
    return rough_sin(x, rough_angle(x));
}

EXPORT float __clc_relaxed_cos(float x)
{
    return rough_cos(rough_angle(x));
}

EXPORT float __clc_relaxed_sincos(float x, private float *cosine)
{
    float a = rough_angle(x);
    *cosine = rough_cos(a);
    return rough_sin(x, a);
}

EXPORT float __clc_relaxed_tan(float x)
{
    return rough_tan(x, rough_angle(x));
}

EXPORT float __clc_relaxed_pow(float x, float y)
{
    return pow_special(x, y, fair_power(x, y));
}

EXPORT float __clc_relaxed_powr(float x, float y)
{
    return powr_special(x, y, fair_power(x, y));
}
