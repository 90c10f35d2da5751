// The gamma function and its logarithm.
#include "rounded.h"

HELPER double signed_from_float(float x)
{
    double a = from_float(magnitude(x));
    return is_negative(x) ? -a : a;
}

// At zero, a negative integer or minus infinity. Drivers make is_zero a floating comparison, which may flush.
HELPER bool is_pole(float x)
{
    return (to_bits(x) == 0) | (to_bits(x) == (to_bits(split_off_integer(x).n) | SIGN_BIT));
}

// gamma is negative between -1 and 0, between -3 and -2, and so on.
HELPER bits sign_of_gamma(float x)
{
    whole_and_rest a = split_off_integer(x);
    return sign_bit(x) & ~(a.parity ^ sign_bit(a.r));
}

// Beyond the clamps the result is zero or infinite.
BUILTIN float __clc_rounded_tgamma(float x)
{
    float c = unless_tiny(x, clamped(x, -45.25, 36.0));
    float y = narrow_gradually(wide_tgamma(signed_from_float(c), nearest_integer(c).value));
    bool is_invalid = is_pole(x) & (x <= -1);
    return pick(is_invalid, NOT_A_NUMBER, MENDED(tgamma, x, xor_sign(y, sign_of_gamma(x))));
}

BUILTIN float __clc_rounded_lgamma(float x)
{
    float y = MENDED(lgamma, x, narrow(wide_lgamma(signed_from_float(x), with_sign_of(x, split_off_integer(x).n))));
    return pick(is_finite(x), pick(is_pole(x), INFINITE, y), magnitude(x));
}

BUILTIN float __clc_rounded_lgamma_r(float x, private int *sign)
{
    *sign = pick(is_pole(x) & is_finite(x), 0, pick(sign_of_gamma(x) != 0, -1, 1));
    return __clc_rounded_lgamma(x);
}
