// Float's gamma functions. The poles and signs are found here, and gamma-double.cl has the formulas.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   tgamma: float 0.54 ULP at -0x1.b718a8p+2, of all inputs.
//   lgamma_r: float 0.58 ULP at 0x1.396d58p+1, of all inputs.
//   lgamma: float 0.58 ULP at 0x1.396d58p+1, of all inputs.
#include "half_turns.h"

EXPORT float gamma_in_double(float a, float r, bool is_negative);
EXPORT float log_gamma_in_double(float size, float r, bool is_negative);

// gamma(-a) has the sign of -sin(pi a). Beyond the cap the result is zero or infinite, and a pole makes it infinite.
BUILTIN float __clc_tgamma(float x)
{
    float r = within_half_turn(magnitude(x)), y = gamma_in_double(clamped_abs(x, 46), -r, is_negative(x));
    return pick((x < 0) & (r == 0), NOT_A_NUMBER, y);
}

BUILTIN float __clc_lgamma_r(float x, private int *sign)
{
    float r = within_half_turn(magnitude(x)), y = log_gamma_in_double(magnitude(x), magnitude(r), is_negative(x));
    bool is_pole = (x <= 0) & (r == 0);
    *sign = pick(x > 0, 1, pick(r < 0, 1, pick(r > 0, -1, 0)));
    return pick(is_finite(x), pick(is_pole, INFINITE, y), magnitude(x));
}

BUILTIN float __clc_lgamma(float x)
{
    int sign;
    return __clc_lgamma_r(x, &sign);
}
