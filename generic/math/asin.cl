// asin and acos, in radians and in half turns. With a = |x|:
//     a <= 1/2:  asin a = a + a z p(z), with z = a^2;
//     a > 1/2:   acos a = 2 asin(s / 2) = s + s z p(z), with s = sqrt(2 - 2a) and z = s^2 / 4.
// So one polynomial serves, for z in [0, 1/4]. The rest follows from asin a + acos a = pi / 2.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   asin: float 0.76 ULP at 0x1.0f764p-1, of all inputs; double 0.64 ULP at 0x1.2a51cfe4492c7p-1, sampled.
//   asinpi: float 0.83 ULP at 0x1.003996p-1, of all inputs; double 0.75 ULP at -0x1.3bbd77c05b8f8p-1021, sampled.
//   acos: float 0.72 ULP at 0x1.16e29ap-1, of all inputs; double 0.63 ULP at 0x1.153c7eaa6067cp-1, sampled.
//   acospi: float 0.66 ULP at 0x1.7a30e6p-1, of all inputs; double 0.61 ULP at 0x1.00643d859429ap-1, sampled.
#include "angle.h"

// acos a for a > 1/2, and otherwise asin a. That is linear in `argument`, which is a, perhaps split or scaled up.
HELPER pair asin_or_acos(real a, pair argument)
{
    // 2 - 2a is exact, so the polynomial does not see the root's error.
    real square = madd(a, -2, 2), z = pick(a > 0.5, 0.25 * square, a * a);
    pair s = pick_pair(a > 0.5, loose_sqrt(square), argument);
    return (pair){s.hi, madd((s.hi + s.lo) * z, POLYNOMIAL(z, ASIN_TAIL), s.lo)};
}

// acos x is pi / 2 - asin x for |x| <= 1/2, acos |x| for x > 1/2, and pi - acos |x| for x < -1/2.
HELPER angle acos_angle(real x, pair argument)
{
    real a = magnitude(x);
    real octants = pick(a > 0.5, pick(x < 0, 4, 0), 2);
    return (angle){octants, xor_sign(asin_or_acos(a, argument), pick(a > 0.5, sign_bit(x), sign_bit(x) ^ SIGN_BIT))};
}

// y, or a NaN for |x| > 1. A true square root of 2 - 2a has made that NaN already.
HELPER real nan_above_one(real x, real y)
{
    return pick(!CLC_EXACT_SQRT && abs_bits(x) > abs_bits(1), NOT_A_NUMBER, y);
}

BUILTIN real __clc_asin(real x)
{
    real a = magnitude(x);
    pair s = asin_or_acos(a, (pair){a, 0});
    return nan_above_one(x, odd_extension(x, pick(a > 0.5, in_radians((angle){2, negate(s)}), round_pair(s))));
}

// asin a / pi, scaled up since it can be subnormal; or 1/2 - acos a / pi.
BUILTIN real __clc_asinpi(real x)
{
    real a = magnitude(x);
    pair s = loose_multiply(asin_or_acos(a, (pair){scale_up(a, UPSCALE), 0}), INV_PI);
    return nan_above_one(
        x, xor_sign(pick(a > 0.5, round_pair(fast_add(0.5, negate(s))), scale_down(round_pair(s))), sign_bit(x)));
}

BUILTIN real __clc_acos(real x)
{
    return nan_above_one(x, in_radians(acos_angle(x, (pair){magnitude(x), 0})));
}

BUILTIN real __clc_acospi(real x)
{
    return nan_above_one(x, in_half_turns(acos_angle(x, split(magnitude(x)))));
}
