// atan and atan2 in float, by the reduction and the polynomial of generic/math/atan.cl.
#include "generic/math/angle.h"
#include "short.h"

// The angle whose tangent is small / large, mirrored about pi / 4 if `steep` and then about pi / 2 if `behind`. Both
// sides come enlarged, and the angle's rest is so too, with a short high part.
HELPER angle enlarged_angle(real small, real large, bool steep, bool behind)
{
    bool turn = small + small > large;
    real top = flip(small - pick(turn, large, 0), pick(steep != behind, SIGN_BIT, 0));
    pair bottom = times((pair){large, pick(turn, small, 0)}, 1 / ENLARGED);
    pair t = short_quotient((pair){top, -0.0}, bottom);
    real plain = rounded(t) * (1 / ENLARGED), z = plain * plain;

    real eighths = pick(turn, ENLARGED, pick(steep, 2 * ENLARGED, 0));
    return (angle){pick(behind, 4 * ENLARGED - eighths, eighths),
                   {t.hi, madd(rounded(t) * z, POLYNOMIAL(z, ATAN_TAIL), t.lo)}};
}

HELPER real in_radians(angle a)
{
    return rounded(as_radians(a)) * (1 / ENLARGED);
}

HELPER real in_half_turns(angle a)
{
    pair rest = {a.rest.hi * SHORT_INV_PI_HI, madd(a.rest.lo, INV_PI.hi, a.rest.hi * SHORT_INV_PI_LO)};
    return rounded(fast_add(0.25 * a.eighths, rest)) * (1 / ENLARGED);
}

// Of |x|. A NaN passes through.
HELPER angle atan_angle(real x)
{
    real a = capped(x, ENLARGED) * ENLARGED;
    bool steep = a > ENLARGED;
    return enlarged_angle(pick(steep, ENLARGED, a), pick(steep, a, ENLARGED), steep, false);
}

// Of the point (x, |y|).
HELPER angle atan2_angle(real y, real x)
{
    // The factor takes the larger side to [ENLARGED, 2 * ENLARGED), or as near as it can.
    whole small = least(size_of(x), size_of(y)), large = greatest(size_of(x), size_of(y));
    whole exponent = greatest(large & INFINITY_BITS, size_of(0x1p-87));
    real factor = from_bits(to_bits(ENLARGED) + ONE_BITS - exponent);

    // Two infinities count as equal, and of two zeros y is the smaller.
    bool infinite = large == INFINITY_BITS;
    return enlarged_angle(pick(infinite, pick(small == large, 1.0, 0.0), from_bits(small) * factor),
                          pick(infinite || from_bits(large) == 0, 1, from_bits(large) * factor),
                          size_of(y) > size_of(x), is_negative(x));
}

BUILTIN real __clc_atan(real x)
{
    return with_sign(in_radians(atan_angle(x)), sign_of(x));
}

BUILTIN real __clc_atanpi(real x)
{
    return with_sign(in_half_turns(atan_angle(x)), sign_of(x));
}

BUILTIN real __clc_atan2(real y, real x)
{
    return with_sign(in_radians(atan2_angle(y, x)), sign_of(y));
}

BUILTIN real __clc_atan2pi(real y, real x)
{
    return with_sign(in_half_turns(atan2_angle(y, x)), sign_of(y));
}
