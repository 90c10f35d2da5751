// Reading and changing the exponent.
#include <clc/exponent.h>

BUILTIN real __clc_frexp(real x, private int *exponent)
{
    scaled u = unpack(x);
    *exponent = pick(is_ordinary(x), (int)u.e + 1, 0);
    return pick(is_ordinary(x), flip(0.5 * u.m, sign_of(x)), x);
}

BUILTIN real __clc_ldexp(real x, int n)
{
    // n is bounded first, so that the sum cannot wrap; as an int, since Mesa 22.3 miscompiles that for a widened one.
    int step = pick(n < -2 * SCALE_MAX, -2 * SCALE_MAX, pick(n > 2 * SCALE_MAX, 2 * SCALE_MAX, n));
    scaled u = unpack(x);
    return pick(is_ordinary(x), flip(scale_far(u.m, u.e + step), sign_of(x)), x);
}

BUILTIN int __clc_ilogb(real x)
{
    // FP_ILOGB0 and FP_ILOGBNAN, as Clang's OpenCL C defines them.
    return pick(is_ordinary(x), (int)unpack(x).e, pick(is_zero(x), -__INT_MAX__ - 1, __INT_MAX__));
}

BUILTIN real __clc_logb(real x)
{
    return pick(is_ordinary(x), to_real(unpack(x).e), pick(is_zero(x), -INFINITE, magnitude(x)));
}
