// atan and atan2 by the ranges of generic/math/atan.cl. A correctly rounded quotient q lacks so little of t that a
// guess at the divisor's reciprocal finds the rest.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   atan: float 0.80 ULP at 0x1.f04344p-2, of all inputs; double 0.78 ULP at 0x1.1fdafd94287a7p-1, sampled.
//   atanpi: float 0.86 ULP at 0x1.0d1a06p+1, of all inputs; double 0.84 ULP at -0x1.0f5ef6f538511p+1, sampled.
//   atan2: float 0.79 ULP at (0x1.ec93d6p-4, 0x1.a1cec6p-3), sampled.
//   atan2: double 0.79 ULP at (0x1.5691885324e87p-154, 0x1.2d9480274d5d7p-153), sampled.
//   atan2pi: float 0.87 ULP at (-0x1.62a1c8p+98, 0x1.58d252p+97), sampled.
//   atan2pi: double 0.85 ULP at (0x1.0fe867b1feca4p+3, 0x1.0de9a2d88ee57p+2), sampled.
#include "generic/math/angle.h"
#include <clc/ordinary.h>

// base * pi + atan t, or with `flip` less atan t, for |t| <= 1/2. With d = t - q and z = q^2,
// atan t = q + q z p(z) + d / (1 + z). That last term is residual * slope, which also makes up for an underflow of q.
typedef struct {
    real base, q, residual, slope;
    bits flip;
} turn;

// `sum` is bottom.hi + bottom.lo, rounded. top - q bottom.hi is exact, or its rounding is small beside the result.
HELPER turn turn_of_quotient(real base, bits flip, real top, pair bottom, real sum)
{
    real q = top / sum, rest = fma(-q, bottom.lo, fma(-q, bottom.hi, top));
    return (turn){base, q, rest, reciprocal_seed(fma(q * q, sum, sum)), flip};
}

// factor (atan t - q) + small.
HELPER real rest_times(turn t, real factor, real small)
{
    real z = t.q * t.q;
    return fma(t.q * factor * z, BY_PAIRS(z, ATAN_TAIL), fma(t.residual * factor, t.slope, small));
}

// Both give the angle with that sign, and work it out `scale` times as large. They round atan t before they add it to
// the base: either that sum is exact, or it lies in a higher binade.
HELPER real in_radians(turn t, bits sign, real scale)
{
    real part = fma(t.q, scale, rest_times(t, scale, xor_sign(t.base, t.flip) * (4 * scale * QUARTER_PI_LO)));
    if (scale == 1)
        return xor_sign(fma(xor_sign(t.base, t.flip), 4 * QUARTER_PI_HI, part), sign ^ t.flip);
    return fma(part, xor_sign(1 / scale, sign ^ t.flip), xor_sign(t.base * (4 * QUARTER_PI_HI), sign));
}

HELPER real in_half_turns(turn t, bits sign, real scale)
{
    pair factor = scale_by(INV_PI, scale);
    real part = fma(t.q, factor.hi, rest_times(t, factor.hi, t.q * factor.lo));
    return fma(part, xor_sign(1 / scale, sign ^ t.flip), xor_sign(t.base, sign));
}

// A result that can be subnormal is worked out this many times as large.
#define UNIT power_of_two(PRECISION + 16)

// atan |x|. The cap moves the result by under 2^-2P.
HELPER turn atan_angle(real x)
{
    real a = magnitude(x);
    bool middle = a > 0.5, steep = a > 2;
    real top = pick(steep, -1, pick(middle, a - 1, a));
    pair bottom = {pick(steep, clamped_abs(a, power_of_two(2 * PRECISION)), 1), pick(middle & !steep, a, 0)};
    return turn_of_quotient(pick(steep, 0.5, pick(middle, 0.25, 0)), 0, top, bottom, bottom.hi + bottom.lo);
}

// The angle of the point (x, |y|), from its sides at a safe scale.
HELPER turn angle_of_sides(real y, real x, real small, real large)
{
    // An angle w becomes pi / 2 - w if |y| > |x|, and then pi - w if x is negative. Each changes the sign of t.
    bool middle = (sbits)(to_bits(small) + IMPLICIT_BIT) > (sbits)to_bits(large), steep = abs_bits(y) > abs_bits(x);
    pair bottom = fast_two_sum(large, pick(middle, small, 0));
    real base = pick(middle, 0.25, pick(steep, 0.5, 0));
    return turn_of_quotient(pick(is_negative(x), 1 - base, base), (pick(steep, SIGN_BIT, 0) ^ to_bits(x)) & SIGN_BIT,
                            small - pick(middle, large, 0), bottom, bottom.hi);
}

HELPER real smaller_side(real y, real x)
{
    return from_bits(minimum(abs_bits(x), abs_bits(y)));
}

HELPER real larger_side(real y, real x)
{
    return from_bits(maximum(abs_bits(x), abs_bits(y)));
}

// The sides are scaled so that the larger is in [UNIT, 2 UNIT), but by at most 2^-emin.
HELPER turn any_angle(real y, real x)
{
    real large = larger_side(y, x);
    sbits exponent = maximum(to_bits(large) & INFINITY_BITS, abs_bits(UNIT * power_of_two(EXPONENT_MIN)));
    real factor = from_bits(to_bits(UNIT) + ONE_BITS - exponent);

    // The term 2^(-2P - 4) makes 0 / 0 come out as 0; any other side is now at least 2^(1 - P), and rounds it away.
    // Beside an infinity a finite side becomes 0, and another infinity a NaN, which the cap then makes its equal.
    real a = smaller_side(y, x) * pick(large == INFINITE, 0, factor), cap = 4 * UNIT;
    real b = fma(large, factor, power_of_two(-2 * PRECISION - 4));
    return angle_of_sides(y, x, pick(a < cap, a, cap), pick(cap < b, cap, b));
}

// Then the quotient and its residual are far from the subnormals, or zero.
HELPER bool needs_no_scaling(real y, real x)
{
    const real least = power_of_two(EXPONENT_MIN / 3), most = 1 / least;
    return is_within(larger_side(y, x), least, most) & (to_bits(smaller_side(y, x)) - 1 >= to_bits(least));
}

HELPER turn plain_angle(real y, real x)
{
    return angle_of_sides(y, x, smaller_side(y, x), larger_side(y, x));
}

BUILTIN real __clc_atan(real x)
{
    return in_radians(atan_angle(x), sign_bit(x), 1);
}

BUILTIN real __clc_atanpi(real x)
{
    return in_half_turns(atan_angle(x), sign_bit(x), UNIT);
}

BUILTIN real __clc_atan2(real y, real x)
{
    return IF_ORDINARY(needs_no_scaling(y, x), in_radians(plain_angle(y, x), sign_bit(y), 1),
                       in_radians(any_angle(y, x), sign_bit(y), UNIT));
}

BUILTIN real __clc_atan2pi(real y, real x)
{
    return IF_ORDINARY(needs_no_scaling(y, x), in_half_turns(plain_angle(y, x), sign_bit(y), 1),
                       in_half_turns(any_angle(y, x), sign_bit(y), UNIT));
}
