// The half_* builtins, by the methods of rough.h: b^x = 2^(x log2 b), and log_b x = log2 x * log_b 2.
// native_* is the same code, for targets that keep no instruction of their own for it.
#include "rough.h"

#define HALF_AND_NATIVE(name, parameters, value)                                                                       \
    EXPORT float __clc_half_##name parameters                                                                          \
    {                                                                                                                  \
        return value;                                                                                                  \
    }                                                                                                                  \
    EXPORT float __clc_native_##name parameters                                                                        \
    {                                                                                                                  \
        return value;                                                                                                  \
    }

HALF_AND_NATIVE(exp2, (float x), approximate_exp2(x, false))
HALF_AND_NATIVE(exp, (float x), approximate_exp2(INV_LN2 *x, false))
HALF_AND_NATIVE(exp10, (float x), approximate_exp2(ROUGH_LOG2_10 *x, false))
HALF_AND_NATIVE(log2, (float x), approximate_log2(x, false))
HALF_AND_NATIVE(log, (float x), approximate_log2(x, false) * ROUGH_LN2)
HALF_AND_NATIVE(log10, (float x), approximate_log2(x, false) * ROUGH_LOG10_2)
HALF_AND_NATIVE(powr, (float x, float y), powr_special(flush_to_zero(x), y, rough_power(x, y)))
HALF_AND_NATIVE(sin, (float x), rough_sin(x))
HALF_AND_NATIVE(cos, (float x), rough_cos(x))
HALF_AND_NATIVE(tan, (float x), rough_tan(x))
HALF_AND_NATIVE(sqrt, (float x), rough_sqrt(x))
HALF_AND_NATIVE(rsqrt, (float x), rough_rsqrt(x))
HALF_AND_NATIVE(recip, (float x), rough_divide(1, x))
HALF_AND_NATIVE(divide, (float x, float y), rough_divide(x, y))
