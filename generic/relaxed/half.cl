// The half_* builtins, by the methods of powers.h, circular.h and roots.h.
// native_* is the same code, for targets that keep no instruction of their own for it.
// The errors in ULP of sin, cos and tan are those for |x| <= 2^16. Beyond that their error is absolute.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   half_exp2: float 54.44 ULP at -0x1.4509e8p-4, of all inputs.
//   native_exp2: float 54.44 ULP at -0x1.4509e8p-4, of all inputs.
//   half_exp: float 113.69 ULP at -0x1.553b74p+6, of all inputs.
//   native_exp: float 113.69 ULP at -0x1.553b74p+6, of all inputs.
//   half_exp10: float 81.28 ULP at 0x1.34413p+5, of all inputs.
//   native_exp10: float 81.28 ULP at 0x1.34413p+5, of all inputs.
//   half_log2: float 840.31 ULP at 0x1.6a095ep+0, of all inputs.
//   native_log2: float 840.31 ULP at 0x1.6a095ep+0, of all inputs.
//   half_log: float 843.86 ULP at 0x1.e0fb76p-1, of all inputs.
//   native_log: float 843.86 ULP at 0x1.e0fb76p-1, of all inputs.
//   half_log10: float 3.34 ULP at 0x1.53a442p+0, of all inputs.
//   native_log10: float 3.34 ULP at 0x1.53a442p+0, of all inputs.
//   half_powr: float 245.87 ULP at (0x1.38e92cp+0, 0x1.b9f3e4p+8), sampled.
//   native_powr: float 253.46 ULP at (0x1.3cf7dep+0, 0x1.9f4594p+8), sampled.
//   half_sin: float 2421.91 ULP at 0x1.c0da16p+0, of all inputs.
//   native_sin: float 2421.91 ULP at 0x1.c0da16p+0, of all inputs.
//   half_cos: float 2422.13 ULP at 0x1.7e64c2p+14, of all inputs.
//   native_cos: float 2422.13 ULP at 0x1.7e64c2p+14, of all inputs.
//   half_tan: float 3113.06 ULP at 0x1.155e38p+9, of all inputs.
//   native_tan: float 3113.06 ULP at 0x1.155e38p+9, of all inputs.
//   half_sqrt: float 0.50 ULP at 0x1.000002p+16, of all inputs.
//   native_sqrt: float 0.50 ULP at 0x1.000002p+16, of all inputs.
//   half_rsqrt: float 1.50 ULP at 0x1.019566p-124, of all inputs.
//   native_rsqrt: float 1.50 ULP at 0x1.019566p-124, of all inputs.
//   half_recip: float 0.50 ULP at 0x1.800cp-1, of all inputs.
//   native_recip: float 0.50 ULP at 0x1.800cp-1, of all inputs.
//   half_divide: float 0.50 ULP at (0x1.fffffcp-127, 0x1p+1), sampled.
//   native_divide: float 0.50 ULP at (0x1.fffffcp-127, 0x1p+1), sampled.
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
HALF_AND_NATIVE(exp10, (float x), fair_exp10(x))
HALF_AND_NATIVE(log2, (float x), approximate_log2(x, false))
HALF_AND_NATIVE(log, (float x), approximate_log2(x, false) * ROUGH_LN2)
HALF_AND_NATIVE(log10, (float x), fair_log10(x))
HALF_AND_NATIVE(powr, (float x, float y), powr_special(x, y, fair_power(x, y)))
HALF_AND_NATIVE(sin, (float x), rough_sin(x, rough_angle(x)))
HALF_AND_NATIVE(cos, (float x), rough_cos(rough_angle(x)))
HALF_AND_NATIVE(tan, (float x), rough_tan(x, rough_angle(x)))
HALF_AND_NATIVE(sqrt, (float x), rough_sqrt(x))
HALF_AND_NATIVE(rsqrt, (float x), rough_rsqrt(x))
HALF_AND_NATIVE(recip, (float x), rough_divide(1, x))
HALF_AND_NATIVE(divide, (float x, float y), rough_divide(x, y))
