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
    return approximate_exp2(ROUGH_LOG2_10 * x, true);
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
    return approximate_log2(x, true) * ROUGH_LOG10_2;
}

EXPORT float __clc_relaxed_sin(float x)
{
    return rough_sin(x);
}

EXPORT float __clc_relaxed_cos(float x)
{
    return rough_cos(x);
}

EXPORT float __clc_relaxed_sincos(float x, private float *cosine)
{
    *cosine = rough_cos(x);
    return rough_sin(x);
}

EXPORT float __clc_relaxed_tan(float x)
{
    return rough_tan(x);
}

EXPORT float __clc_relaxed_pow(float x, float y)
{
    return pow_special(flush_to_zero(x), y, rough_power(x, y));
}

EXPORT float __clc_relaxed_powr(float x, float y)
{
    return powr_special(flush_to_zero(x), y, rough_power(x, y));
}
