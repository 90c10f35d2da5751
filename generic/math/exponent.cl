// Reading and changing the exponent, from |x| = m * 2^e with m in [1, 2), which unpack() gives for subnormals too.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   frexp, ilogb, logb: exact.
//   ldexp: correctly rounded.
#include <clc/exponent.h>

BUILTIN real __clc_frexp(real x, private int *exponent)
{
    scaled u = unpack(x);
    *exponent = pick(is_finite_nonzero(x), (int)u.e + 1, 0);
    return pick(is_finite_nonzero(x), xor_sign(0.5 * u.m, sign_bit(x)), x);
}

HELPER int normal_exponent_nearest(int n)
{
    return pick(n < EXPONENT_MIN, EXPONENT_MIN, pick(n > EXPONENT_BIAS, EXPONENT_BIAS, n));
}

// Mesa 22.3 miscompiles the clamp of an int that was widened to a long (tests/programs/cases/constant-ldexp.cl).
HELPER int clamped_int(int n, int limit)
{
    return pick(n < -limit, -limit, pick(n > limit, limit, n));
}

BUILTIN real __clc_ldexp(real x, int n)
{
    if (CLC_HAS_SUBNORMALS) {
        // x 2^c 2^b 2^a, of which a constant n leaves one product. Only the last one rounds: if an earlier one is
        // subnormal, then a = emin and the result is 0.
        int a = normal_exponent_nearest(n), b = normal_exponent_nearest(n - a), c = normal_exponent_nearest(n - a - b);
        return x * power_of_two(c) * power_of_two(b) * power_of_two(a);
    }

    // Past 2 SCALE_MAX any x overflows or underflows, so n is clamped there and the sum cannot wrap.
    scaled u = unpack(x);
    int e = clamped_int((int)u.e + clamped_int(n, 2 * SCALE_MAX), SCALE_MAX);
    return pick(is_finite_nonzero(x), xor_sign(scale(u.m, e), sign_bit(x)), x);
}

BUILTIN int __clc_ilogb(real x)
{
    // FP_ILOGB0 and FP_ILOGBNAN, as Clang's OpenCL C defines them.
    return pick(is_finite_nonzero(x), (int)unpack(x).e, pick(is_zero(x), -__INT_MAX__ - 1, __INT_MAX__));
}

BUILTIN real __clc_logb(real x)
{
    return pick(is_finite_nonzero(x), to_real(unpack(x).e), pick(is_zero(x), -INFINITE, magnitude(x)));
}
