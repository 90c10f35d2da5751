// atan and atan2 by the ranges of generic/math/atan.cl. A correctly rounded quotient q lacks so little of t that a
// guess at the divisor's reciprocal finds the rest.
#include "generic/math/angle.h"
#include <clc/ordinary.h>

// octants * pi / 4 + atan(top / (bottom.hi + bottom.lo)), for a quotient up to 1/2. All but `bottom` are `unit` times
// as large. With d = t - q and z = q^2, atan t = q + q z p(z) + d / (1 + z).
HELPER angle atan_of_quotient(real octants, real top, pair bottom, real unit)
{
    pair sum = renormalize(bottom);
    real q = top / sum.hi, z = q * (1 / unit / unit) * q;
    real low = fma(-q, sum.lo, residual(q, sum.hi, top)) * reciprocal_seed(fma(z, sum.hi, sum.hi));
    return (angle){octants, {q, fma(q * z, POLYNOMIAL(z, ATAN_TAIL), low)}};
}

// A result that can be subnormal is worked out this many times as large. Its square is in range.
#define UNIT power_of_two(PRECISION + 16)

// atan |x|, times `unit`. The cap moves the result by under 2^-2P.
HELPER angle atan_angle(real x, real unit)
{
    real a = magnitude(x);
    bool middle = a > 0.5, steep = a > 2;
    real top = pick(steep, -unit, pick(middle, fma(a, unit, -unit), a * unit));
    pair bottom = {pick(steep, clamped_abs(a, power_of_two(2 * PRECISION)), 1), pick(middle & !steep, a, 0)};
    return atan_of_quotient(pick(steep, 2 * unit, pick(middle, unit, 0)), top, bottom, unit);
}

// The angle of the point (x, |y|) times `unit`, from its sides at a safe scale. The quotient is multiplied by `factor`.
HELPER angle angle_of_sides(real y, real x, real small, real large, real factor, real unit)
{
    // An angle w becomes pi / 2 - w if |y| > |x|, and then pi - w if x is negative. Each changes the sign of t.
    bool middle = to_bits(small) + IMPLICIT_BIT > to_bits(large), steep = abs_bits(y) > abs_bits(x);
    real top = pick(middle, small - large, small) * xor_sign(pick(steep, -factor, factor), sign_bit(x));
    real octants = pick(middle, unit, pick(steep, 2 * unit, 0));
    return atan_of_quotient(pick(is_negative(x), 4 * unit - octants, octants), top,
                            (pair){large, pick(middle, small, 0)}, unit);
}

HELPER real smaller_side(real y, real x)
{
    return from_bits(minimum(abs_bits(x), abs_bits(y)));
}

HELPER real larger_side(real y, real x)
{
    return from_bits(maximum(abs_bits(x), abs_bits(y)));
}

// Times UNIT. The sides are scaled so that the larger is in [UNIT, 2 UNIT), but by at most 2^-emin.
HELPER angle any_angle(real y, real x)
{
    real large = larger_side(y, x);
    sbits exponent = maximum(to_bits(large) & INFINITY_BITS, abs_bits(UNIT * power_of_two(EXPONENT_MIN)));
    real factor = from_bits(to_bits(UNIT) + ONE_BITS - exponent);

    // The term 2^(-2P - 4) makes 0 / 0 come out as 0; any other side is now at least 2^(1 - P), and rounds it away.
    // Infinities become equal, and over twice any finite side.
    real a = smaller_side(y, x) * factor, b = fma(large, factor, power_of_two(-2 * PRECISION - 4)), cap = 4 * UNIT;
    return angle_of_sides(y, x, pick(cap < a, cap, a), pick(cap < b, cap, b), pick(large == INFINITE, 0, UNIT), UNIT);
}

// Then the quotient and its residual are far from the subnormals, or zero.
HELPER bool needs_no_scaling(real y, real x)
{
    const real least = power_of_two(EXPONENT_MIN / 3), most = 1 / least;
    return is_within(larger_side(y, x), least, most) & (to_bits(smaller_side(y, x)) - 1 >= to_bits(least));
}

HELPER angle plain_angle(real y, real x)
{
    return angle_of_sides(y, x, smaller_side(y, x), larger_side(y, x), 1, 1);
}

BUILTIN real __clc_atan(real x)
{
    return xor_sign(in_radians(atan_angle(x, 1)), sign_bit(x));
}

BUILTIN real __clc_atanpi(real x)
{
    return in_half_turns(atan_angle(x, UNIT)) * xor_sign(1 / UNIT, sign_bit(x));
}

BUILTIN real __clc_atan2(real y, real x)
{
    return IF_ORDINARY(needs_no_scaling(y, x), xor_sign(in_radians(plain_angle(y, x)), sign_bit(y)),
                       in_radians(any_angle(y, x)) * xor_sign(1 / UNIT, sign_bit(y)));
}

BUILTIN real __clc_atan2pi(real y, real x)
{
    return IF_ORDINARY(needs_no_scaling(y, x), xor_sign(in_half_turns(plain_angle(y, x)), sign_bit(y)),
                       in_half_turns(any_angle(y, x)) * xor_sign(1 / UNIT, sign_bit(y)));
}
