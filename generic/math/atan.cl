// atan and atan2, in radians and in half turns. One division brings a >= 0 to a quotient t with |t| <= 1/2:
//     a <= 1/2:       atan a = atan t,           t = a;
//     1/2 < a <= 2:   atan a = pi / 4 + atan t,  t = (a - 1) / (a + 1);
//     a > 2:          atan a = pi / 2 + atan t,  t = -1 / a.
// Then atan t = t + t z p(z), with z = t^2. atan2 does the same with a = |y / x|, without forming it.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   atan: float 0.83 ULP at 0x1.f13bep-2, of all inputs; double 0.71 ULP at 0x1.fb9d1b3a58e52p-2, sampled.
//   atanpi: float 0.78 ULP at 0x1.81db2cp-2, of all inputs; double 0.75 ULP at 0x1.0000000ed15dap-1021, sampled.
//   atan2: float 0.86 ULP at (-0x1.82275ap-98, 0x1.8c4dfep-97), sampled.
//   atan2: double 0.75 ULP at (-0x1p-1, 0x1.ffffffffffffbp+1021), sampled.
//   atan2pi: float 0.81 ULP at (-0x1.902134p+1, 0x1.0d64b4p+3), sampled.
//   atan2pi: double 0.78 ULP at (-0x1.474fa16701bfdp+1, 0x1.8e0ff34519286p+2), sampled.
#include "angle.h"

// octants * pi / 4 + atan(top / bottom), for a quotient up to 1/2. All but `bottom` are `unit` times as large.
HELPER angle atan_of_quotient(real octants, real top, pair bottom, real unit)
{
    // The polynomial takes the plain quotient g, which is ready before the pair t is. With d = t - g and z = g^2,
    //     atan t = atan g + d / (1 + z) + O(d^2) = t + g z p(z) - 0.8 z d.
    // 1 - 0.8 z is the chord of 1 / (1 + z) over [0, 1/4], and within 0.012 of it: plenty, as d is a few ULP of t.
    // With fma, g is t.hi and d is t.lo.
    pair t = loose_divide(to_pair(top), bottom);
    real guess = top * reciprocal(bottom.hi + bottom.lo), plain = guess * (1 / unit), z = plain * plain;
    real low = CLC_FMA ? t.lo * madd(z, -0.8, 1) : madd(resplit(t, guess).lo, -0.8 * z, t.lo);
    return (angle){octants, {t.hi, madd(guess * z, POLYNOMIAL(z, ATAN_TAIL), low)}};
}

// atan |x|, times `unit`. A NaN passes through.
HELPER angle atan_angle(real x, real unit)
{
    // a - 1 is exact in (1/2, 2]. The cap keeps reciprocal() in range, and moves the result by under 2^-2P.
    real a = magnitude(x);
    bool middle = a > 0.5, steep = a > 2;
    real top = pick(steep, -1, pick(middle, a - 1, a));
    pair bottom = {pick(steep, 0, 1), pick(middle, clamped_abs(a, power_of_two(2 * PRECISION)), 0)};
    return atan_of_quotient(pick(steep, 2 * unit, pick(middle, unit, 0)), unit == 1 ? top : scale_up(top, unit), bottom,
                            unit);
}

// The angle of the point (x, |y|), times UPSCALE.
HELPER angle atan2_angle(real y, real x)
{
    // The factor is the power of two that takes the larger side to [UPSCALE, 2 UPSCALE), but at most 2^-emin.
    sbits small_bits = minimum(abs_bits(x), abs_bits(y)), large_bits = maximum(abs_bits(x), abs_bits(y));
    sbits exponent = maximum(large_bits & INFINITY_BITS, abs_bits(UPSCALE * power_of_two(EXPONENT_MIN)));
    real factor = from_bits(to_bits(UPSCALE) + ONE_BITS - exponent);

    // Two infinities count as equal. The term 2^(-2P - 4) makes 0 / 0 come out as 0. Any other side is now at least
    // 2^(1 - P), the image of the least subnormal, and rounds that term away.
    bool infinite = large_bits == INFINITY_BITS;
    real small = pick(infinite, pick(small_bits == large_bits, UPSCALE, 0), scale_up(from_bits(small_bits), factor));
    real large = pick(infinite, UPSCALE, scale_up(from_bits(large_bits), factor) + power_of_two(-2 * PRECISION - 4));

    // For small > large / 2, t = (small - large) / (small + large), whose difference is exact by Sterbenz's lemma.
    // An angle w becomes pi / 2 - w if |y| > |x|, and then pi - w if x is negative. Each changes the sign of t.
    bool middle = small + small > large, steep = abs_bits(y) > abs_bits(x), left = is_negative(x);
    real top = xor_sign(pick(middle, small - large, small), pick(steep, SIGN_BIT, 0) ^ sign_bit(x));
    real octants = pick(middle, UPSCALE, pick(steep, 2 * UPSCALE, 0));
    pair bottom = scale_by((pair){large, pick(middle, small, 0)}, 1 / UPSCALE);
    return atan_of_quotient(pick(left, 4 * UPSCALE - octants, octants), top, bottom, UPSCALE);
}

BUILTIN real __clc_atan(real x)
{
    return odd_extension(x, in_radians(atan_angle(x, 1)));
}

BUILTIN real __clc_atanpi(real x)
{
    return xor_sign(scale_down(in_half_turns(atan_angle(x, UPSCALE))), sign_bit(x));
}

BUILTIN real __clc_atan2(real y, real x)
{
    return xor_sign(scale_down(in_radians(atan2_angle(y, x))), sign_bit(y));
}

BUILTIN real __clc_atan2pi(real y, real x)
{
    return xor_sign(scale_down(in_half_turns(atan2_angle(y, x))), sign_bit(y));
}
