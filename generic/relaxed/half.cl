// The half_* builtins, by the methods of powers.h, circular.h and roots.h.
// native_* is the same code, for targets that keep no instruction of their own for it.
// The errors in ULP of sin, cos and tan are those for |x| <= 2^16. Beyond that their error is absolute.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   half_exp2: float 1437.18 ULP at -0x1.280002p-20, of all inputs.
//   native_exp2: float 1437.18 ULP at -0x1.280002p-20, of all inputs.
//   half_exp: float 1498.10 ULP at 0x1.62e42ap+6, of all inputs.
//   native_exp: float 1498.10 ULP at 0x1.62e42ap+6, of all inputs.
//   half_exp10: float 1510.32 ULP at 0x1.2d07aap+5, of all inputs.
//   native_exp10: float 1510.32 ULP at 0x1.2d07aap+5, of all inputs.
//   half_log2: float 840.31 ULP at 0x1.6a095ep+0, of all inputs.
//   native_log2: float 840.31 ULP at 0x1.6a095ep+0, of all inputs.
//   half_log: float 843.86 ULP at 0x1.e0fb76p-1, of all inputs.
//   native_log: float 843.86 ULP at 0x1.e0fb76p-1, of all inputs.
//   half_log10: float 841.59 ULP at 0x1.279f9ap+0, of all inputs.
//   native_log10: float 841.59 ULP at 0x1.279f9ap+0, of all inputs.
//   half_powr: float 1661.37 ULP at (0x1.58e178p-1, -0x1.c11614p+7), sampled.
//   native_powr: float 1641.11 ULP at (0x1.7a7524p+0, 0x1.c5e904p+7), sampled.
//   half_sin: float 2421.91 ULP at 0x1.c0da16p+0, of all inputs.
//   native_sin: float 2421.91 ULP at 0x1.c0da16p+0, of all inputs.
//   half_cos: float 2422.13 ULP at 0x1.7e64c2p+14, of all inputs.
//   native_cos: float 2422.13 ULP at 0x1.7e64c2p+14, of all inputs.
//   half_tan: float 3113.06 ULP at 0x1.155e38p+9, of all inputs.
//   native_tan: float 3113.06 ULP at 0x1.155e38p+9, of all inputs.
//   half_sqrt: float 0.50 ULP at 0x1.806dcap-1, of all inputs.
//   native_sqrt: float 0.50 ULP at 0x1.806dcap-1, of all inputs.
//   half_rsqrt: float 1.50 ULP at 0x1.019566p-126, of all inputs.
//   native_rsqrt: float 1.50 ULP at 0x1.019566p-126, of all inputs.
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
