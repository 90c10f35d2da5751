// The float functions whose correctly rounded code, which works in double, is also the faster.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   erfc: float 0.50 ULP at 0x1.80217cp-1, of all inputs.
//   tgamma: float 0.50 ULP at 0x1.80553ap-1, of all inputs.
//   lgamma: float 0.50 ULP at 0x1.802d0cp-1, of all inputs.
//   lgamma_r: float 0.50 ULP at 0x1.802d0cp-1, of all inputs.
#include <clc/real.h>

EXPORT float __clc_rounded_erfc(float x);
EXPORT float __clc_rounded_tgamma(float x);
EXPORT float __clc_rounded_lgamma(float x);
EXPORT float __clc_rounded_lgamma_r(float x, private int *sign);

BUILTIN float __clc_erfc(float x)
{
    return __clc_rounded_erfc(x);
}

BUILTIN float __clc_tgamma(float x)
{
    return __clc_rounded_tgamma(x);
}

BUILTIN float __clc_lgamma(float x)
{
    return __clc_rounded_lgamma(x);
}

BUILTIN float __clc_lgamma_r(float x, private int *sign)
{
    return __clc_rounded_lgamma_r(x, sign);
}
