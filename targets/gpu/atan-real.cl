// atan and atan2, in radians and in half turns. One reciprocal brings a >= 0 to a quotient t:
//     a <= 0.6:      atan a = atan t,           t = a;
//     0.6 < a <= 2:  atan a = pi / 4 + atan t,  t = (a - 1) / (a + 1);
//     a > 2:         atan a = pi / 2 + atan t,  t = -1 / a.
// Then atan t = t + t z p(z), with z = t^2. Where the sum is below 1, |t| <= 1/4. So the roundings of the divisor, of t
// and of atan t each cost about 1/8 ULP.
#include "atan.coef.h"
#include "generic/math/angle.coef.h"
#include "steps.h"

// base + atan t, where t = q + d and z = q^2. All but z may be UNIT times as large.
typedef struct {
    real base, q, z;
    real low; // d / (1 + z)
} turn;

// An octant is OCTANT_COUNT in the base.
HELPER real in_radians(real base, real arc)
{
    return fma(base, OCTANT_STEP, arc);
}

// What atan q / pi has beyond q INV_PI.hi, over that.
HELPER real rest_in_half_turns(real z)
{
    return fma(z, POLYNOMIAL(z, LONG_ATAN_TAIL), INV_PI.lo / INV_PI.hi);
}

// atan |x|, with d = 0, and `octant` for an octant in the base. The cap moves the result by under 2^-2P.
HELPER turn turn_of(real x, real octant)
{
    real a = capped(x, power_of_two(2 * PRECISION)), middle = pick_high(fabs(x) > 2, 0, 1);
    real top = fma(a, middle, -1), bottom = a + middle, inverse = near_reciprocal(bottom), q = top * inverse;
    bool is_reduced = fabs(x) > 0.6;
    real t = pick(is_reduced, fma(fma(-q, bottom, top), inverse, q), a);
    return (turn){pick_high(is_reduced, fma(middle, -octant, 2 * octant), 0), t, t * t, 0};
}

BUILTIN real __clc_atan(real x)
{
    turn t = turn_of(x, OCTANT_COUNT);
    return signed_as(in_radians(t.base, fma(t.q * t.z, POLYNOMIAL(t.z, LONG_ATAN_TAIL), t.q)), x);
}

BUILTIN real __clc_atanpi(real x)
{
    turn t = turn_of(x, UNIT / 4);
    pair head = fast_two_fma(t.q, UNIT * INV_PI.hi, t.base);
    return from_units(head.hi + fma(t.q * (UNIT * INV_PI.hi), rest_in_half_turns(t.z), head.lo), high_word(x));
}

// The angle of the point (x, |y|), negated if x is negative, and UNIT times as large.
HELPER turn turn_of(real y, real x, real octant)
{
    // The factor takes the larger side to [2, 4), but is at most 2^emax. The smaller is rounded only for a result below
    // 2^(emin - 1). The term 2^(-2P - 4) makes 0 / 0 come out as 0, and any other side rounds it away. Beside an
    // infinity the factor is 0.
    bool is_steep = fabs(y) > fabs(x);
    real larger = fabs(pick(is_steep, y, x)), smaller = fabs(pick(is_steep, x, y));
    uint field = high_word(larger);
    real factor = from_high_word(~pick(field > HIGH_IMPLICIT_BIT, field, HIGH_IMPLICIT_BIT) & HIGH_EXPONENT);
    real large = pick(larger == INFINITE, 4, fma(larger, factor, power_of_two(-2 * PRECISION - 4)));
    real small = pick(smaller == INFINITE, 4, smaller * factor);

    // An angle w becomes pi / 2 - w if |y| > |x|, which changes the sign of t.
    bool is_middle = small > 0.6 * large;
    real middle = pick_high(is_middle, 1, 0);
    real top = fma(-middle, large, small) * pick_high(is_steep, -UNIT, UNIT), bottom = fma(middle, small, large);
    real octants = pick_high(is_middle, 1, pick_high(is_steep, 2, 0)) - pick_high((int)high_word(x) < 0, 4, 0);

    // 1 - 25/32 z is within 0.018 of 1 / (1 + z).
    real inverse = near_reciprocal(bottom), q = top * inverse, z = q * (1 / UNIT / UNIT) * q;
    return (turn){octants * (octant * UNIT), q, z, fma(-q, bottom, top) * inverse * fma(z, -25.0 / 32, 1)};
}

BUILTIN real __clc_atan2(real y, real x)
{
    turn t = turn_of(y, x, OCTANT_COUNT);
    real arc = t.q + fma(t.q * t.z, POLYNOMIAL(t.z, LONG_ATAN_TAIL), t.low);
    return from_units(in_radians(t.base, arc), high_word(y) ^ high_word(x));
}

BUILTIN real __clc_atan2pi(real y, real x)
{
    turn t = turn_of(y, x, 0.25);
    pair head = fast_two_fma(t.q, INV_PI.hi, t.base);
    real rest = fma(t.q, rest_in_half_turns(t.z), t.low);
    return from_units(head.hi + fma(rest, INV_PI.hi, head.lo), high_word(y) ^ high_word(x));
}
