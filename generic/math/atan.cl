// atan and atan2, with one division. With t the smaller side over the larger, a polynomial gives atan t up to 1/2;
// above, atan t = pi / 4 + atan((t - 1) / (t + 1)).
#include "angle.h"

// eighths * pi / 4 + atan(top / bottom), for a quotient up to 1/2. All but `bottom` are `unit` times as large.
HELPER angle turned_angle(real eighths, real top, pair bottom, real unit)
{
    // The polynomial does not wait for the whole quotient. What the guess lacks counts through the slope, 1 / (1 + z).
    pair t = loose_quotient(exactly(top), bottom);
    real guess = top * reciprocal(bottom.hi + bottom.lo), plain = guess * (1 / unit), z = plain * plain;
    real low = CLC_FMA ? t.lo * madd(z, -0.8, 1) : madd(with_head(t, guess).lo, -0.8 * z, t.lo);
    return (angle){eighths, {t.hi, madd(guess * z, POLYNOMIAL(z, ATAN_TAIL), low)}};
}

// Of |x|. A NaN passes through.
HELPER angle atan_angle(real x, real unit)
{
    // From the cap on, atan is pi / 2 to far more than our precision. a - 1 is exact.
    real a = magnitude(x);
    bool turn = a > 0.5, steep = a > 2;
    real top = pick(steep, -1, pick(turn, a - 1, a));
    pair bottom = {pick(steep, 0, 1), pick(turn, capped(a, power_of_two(2 * PRECISION)), 0)};
    return turned_angle(pick(steep, 2 * unit, pick(turn, unit, 0)), unit == 1 ? top : enlarge(top, unit), bottom, unit);
}

// Of the point (x, |y|), enlarged.
HELPER angle atan2_angle(real y, real x)
{
    // The factor takes the larger side to [ENLARGED, 2 * ENLARGED), or as near as it can.
    whole least_size = least(size_of(x), size_of(y)), size = greatest(size_of(x), size_of(y));
    whole exponent = greatest(size & INFINITY_BITS, size_of(ENLARGED * power_of_two(EXPONENT_MIN)));
    real factor = from_bits(to_bits(ENLARGED) + ONE_BITS - exponent);

    // Two infinities count as equal. Of two zeros y is the smaller, by a term that is lost in any other side.
    bool infinite = size == INFINITY_BITS;
    real small = pick(infinite, pick(least_size == size, ENLARGED, 0), enlarge(from_bits(least_size), factor));
    real large = pick(infinite, ENLARGED, enlarge(from_bits(size), factor) + power_of_two(-2 * PRECISION - 4));

    // Within a factor of 2 the difference is exact. The angle is mirrored about pi / 4 if steep, then about pi / 2.
    bool turn = small + small > large, steep = size_of(y) > size_of(x), behind = is_negative(x);
    real top = flip(pick(turn, small - large, small), pick(steep, SIGN_BIT, 0) ^ sign_of(x));
    real eighths = pick(turn, ENLARGED, pick(steep, 2 * ENLARGED, 0));
    pair bottom = times((pair){large, pick(turn, small, 0)}, 1 / ENLARGED);
    return turned_angle(pick(behind, 4 * ENLARGED - eighths, eighths), top, bottom, ENLARGED);
}

BUILTIN real __clc_atan(real x)
{
    return odd_result(x, in_radians(atan_angle(x, 1)));
}

BUILTIN real __clc_atanpi(real x)
{
    return flip(shrink(in_half_turns(atan_angle(x, ENLARGED))), sign_of(x));
}

BUILTIN real __clc_atan2(real y, real x)
{
    return flip(shrink(in_radians(atan2_angle(y, x))), sign_of(y));
}

BUILTIN real __clc_atan2pi(real y, real x)
{
    return flip(shrink(in_half_turns(atan2_angle(y, x))), sign_of(y));
}
