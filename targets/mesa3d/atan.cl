// atan and atan2 by the ranges of generic/math/atan.cl, with a second division in the place of its pairs. For any q,
//     atan(top / bottom) = atan q + atan((top - q bottom) / (bottom + q top)).
// q is the quotient cut to 12 bits, so its products are exact, and the last term is as good as its argument.
#include "generic/math/angle.h"

// A result can be subnormal, so angles are worked out this many times as large. Its square is in range.
#define UNIT 0x1p40f

// base pi + atan(top / (bottom.hi + bottom.lo)), for a quotient up to 1/2. All but `bottom` are UNIT times as large.
typedef struct {
    real base, top;
    pair bottom;
} turn;

HELPER real short_quotient(turn t)
{
    return high_part(t.top / (t.bottom.hi + t.bottom.lo));
}

// The arc tangent less q, with `small` added.
HELPER real rest_after(turn t, real q, real small)
{
    real sum = t.bottom.hi + t.bottom.lo, small_q = q * (1 / UNIT / UNIT), z = small_q * q;
    pair b = resplit(t.bottom, high_part(sum));
    real step = madd(-q, b.lo, madd(-q, b.hi, t.top)) / madd(small_q, t.top, sum);
    return madd(q * z, BY_PAIRS(z, ATAN_TAIL), step + small);
}

// Both round the arc tangent before they add it to the base. Either that sum is exact, or it lies in a higher binade.
HELPER real in_radians(turn t, bits sign)
{
    real q = short_quotient(t), part = q + rest_after(t, q, t.base * (4 * QUARTER_PI_LO));
    return madd(t.base, 4 * QUARTER_PI_HI, part) * xor_sign(1 / UNIT, sign);
}

HELPER real in_half_turns(turn t, bits sign)
{
    pair factor = resplit(INV_PI, high_part(INV_PI.hi));
    real q = short_quotient(t), part = madd(q, factor.hi, rest_after(t, q, q * (factor.lo / INV_PI.hi)) * INV_PI.hi);
    return (t.base + part) * xor_sign(1 / UNIT, sign);
}

// atan |x|. The cap moves the result by under 2^-2P.
HELPER turn turn_of(real x)
{
    real a = magnitude(x);
    bool middle = a > 0.5, steep = a > 2;
    return (turn){pick(steep, UNIT / 2, pick(middle, UNIT / 4, 0)),
                  pick(steep, -1, pick(middle, a - 1, a)) * UNIT,
                  {pick(steep, 0, 1), pick(middle, clamped_abs(a, power_of_two(2 * PRECISION)), 0)}};
}

// The angle of the point (x, |y|), negated if x is negative.
HELPER turn turn_of(real y, real x)
{
    // The factor takes the larger side to [2, 4), but is at most 2^emax. The smaller is rounded only for a subnormal
    // result, by 0.25 ULP of it. The term 2^(-2P - 4) makes 0 / 0 come out as 0, and any other side rounds it away.
    // Beside an infinity the factor is 0. A finite side becomes 0, and another infinity a NaN, which the cap makes 4.
    bits large_bits = maximum(abs_bits(x), abs_bits(y));
    real factor = from_bits(~maximum(large_bits, (bits)IMPLICIT_BIT) & INFINITY_BITS);
    bits small_bits = to_bits(from_bits(minimum(abs_bits(x), abs_bits(y))) * factor);
    real small = from_bits(pick(small_bits < to_bits(4.0f), small_bits, to_bits(4.0f)));
    real large =
        pick(large_bits == INFINITY_BITS, 4, madd(from_bits(large_bits), factor, power_of_two(-2 * PRECISION - 4)));

    // An angle w becomes pi / 2 - w if |y| > |x|, which changes the sign of the quotient.
    bool middle = (sbits)(to_bits(small) + IMPLICIT_BIT) > (sbits)to_bits(large), steep = abs_bits(y) > abs_bits(x);
    real base = pick(middle, UNIT / 4, pick(steep, UNIT / 2, 0));
    return (turn){base - pick(is_negative(x), UNIT, 0),
                  pick(middle, small - large, small) * pick(steep, -UNIT, UNIT),
                  {large, pick(middle, small, 0)}};
}

BUILTIN real __clc_atan(real x)
{
    return in_radians(turn_of(x), sign_bit(x));
}

BUILTIN real __clc_atanpi(real x)
{
    return in_half_turns(turn_of(x), sign_bit(x));
}

BUILTIN real __clc_atan2(real y, real x)
{
    return in_radians(turn_of(y, x), sign_bit(from_bits(to_bits(y) ^ to_bits(x))));
}

BUILTIN real __clc_atan2pi(real y, real x)
{
    return in_half_turns(turn_of(y, x), sign_bit(from_bits(to_bits(y) ^ to_bits(x))));
}
