// Powers and roots.
#include "generic/math/pow.h"
#include "rounded.h"

HELPER float power_of_abs(float x, double y, bool is_root)
{
    scaled u = unpack_from(magnitude(x), SQRT_HALF);
    return narrow_gradually(wide_power(u.m, u.e, y, is_root, RESULT_PRECISION));
}

BUILTIN float __clc_rounded_pow(float x, float y)
{
    return pow_special(x, y, power_of_abs(x, clamped_exponent(y), false));
}

BUILTIN float __clc_rounded_powr(float x, float y)
{
    return powr_special(x, y, power_of_abs(x, clamped_exponent(y), false));
}

// x^n or its root, from that of |x|. An odd n keeps the sign.
HELPER float signed_power(float x, int n, bool is_root)
{
    float y = power_or_limit(x, n < 0, power_of_abs(x, n, is_root));
    return pick(is_nan(x), x, xor_sign(y, (bits)n << 31 & to_bits(x)));
}

BUILTIN float __clc_rounded_pown(float x, int n)
{
    return pick(n == 0, 1, signed_power(x, n, false));
}

BUILTIN float __clc_rounded_rootn(float x, int n)
{
    bool is_invalid = (n == 0) | ((to_bits(x) > SIGN_BIT) & ((n & 1) == 0));
    return pick(is_invalid, NOT_A_NUMBER, signed_power(x, n, true));
}

BUILTIN float __clc_rounded_cbrt(float x)
{
    // As in clc/seed.h, the bits L(x) are nearly log2 x, and L(y) = -L(x) / 3 - 68 / 1024 is within 3.5% of the inverse
    // root. 192 is added to L(x) to keep it positive.
    scaled u = unpack(x);
    bits log_x = ((bits)(u.e + 192) << FRACTION_BITS) + (to_bits(u.m) & FRACTION_MASK);
    float guess = from_bits(ONE_BITS + (64 << FRACTION_BITS) - (IMPLICIT_BIT / 1024) * 68 - log_x / 3);
    float y = MENDED(cbrt, magnitude(x), narrow(wide_cbrt(from_float(magnitude(x)), guess)));
    return pick(is_finite_nonzero(x), with_sign_of(x, y), x);
}

BUILTIN float __clc_rounded_rsqrt(float x)
{
    float y = MENDED(rsqrt, x, narrow(wide_rsqrt(from_float(magnitude(x)))));
    return pick(to_bits(x) > SIGN_BIT, NOT_A_NUMBER, with_sign_of(x, y));
}

BUILTIN float __clc_rounded_hypot(float x, float y)
{
    float large = from_bits(maximum(abs_bits(x), abs_bits(y))), small = from_bits(minimum(abs_bits(x), abs_bits(y)));
    float h = narrow_gradually(wide_hypot(from_float(large), from_float(small)));

    // An infinity wins even over a NaN.
    return pick(is_finite_nonzero(large), h, pick(is_infinite(small), small, large));
}
