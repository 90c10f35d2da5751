// atan and atan2, with one division. With t the smaller side over the larger, a polynomial gives atan t up to 1/2;
// above, atan t = pi / 4 + atan((t - 1) / (t + 1)).
#include "angle.h"

// The angle of the point (x, y), for x, y >= 0.
HELPER angle first_quadrant(real y, real x)
{
    bool steep = y > x;
    real small = pick(steep, x, y), large = pick(steep, y, x);

    // Within a factor of 2 the difference is exact.
    real turn = pick(small + small > large, 1, 0);
    pair t = divide(madd(-turn, large, small), fast_two_sum(large, turn * small));

    // t.lo counts through the derivative, 1 / (1 + z).
    real z = t.hi * t.hi;
    pair rest = {t.hi, madd(t.hi * z, POLYNOMIAL(z, ATAN_TAIL), t.lo * madd(z, -0.8, 1))};
    return mirror(steep, 2, (angle){turn, rest});
}

HELPER angle atan_angle(real a)
{
    return first_quadrant(capped(a, power_of_two(-LIFT_EXPONENT)), 1);
}

BUILTIN real __clc_atan(real x)
{
    return pick(is_nan(x) || is_tiny(x), x, flip(rounded(as_radians(atan_angle(x))), sign_of(x)));
}

BUILTIN real __clc_atanpi(real x)
{
    return pick(is_nan(x), x, finish_odd(as_half_turns(atan_angle(lift(x).m)), x));
}

// The angle of (x, |y|) is `value` * 2^e.
typedef struct {
    angle value;
    whole e;
} scaled_angle;

HELPER scaled_angle atan2_angle(real y, real x)
{
    // Exponents out of all range make zeros and infinities ordinary. Two infinities count as equal, and of two zeros
    // y is the smaller.
    scaled u = unpack(y), v = unpack(x);
    whole y_exponent = pick(is_zero(y), -8 * EXPONENT_BIAS, pick(is_finite(y), u.e, 4 * EXPONENT_BIAS));
    whole gap = y_exponent - pick(is_finite(x), v.e, 4 * EXPONENT_BIAS);

    // What is left of a larger gap matters only where the angle is the quotient itself.
    whole kept = bound(gap, LIFT_EXPONENT, -LIFT_EXPONENT);
    angle a = mirror(is_negative(x), 4, first_quadrant(u.m * power_of_two(kept), v.m));
    return (scaled_angle){a, pick(is_negative(x), 0, bound(gap - kept, -SCALE_MAX, 0))};
}

HELPER real atan2_finish(real y, real x, pair value, whole e)
{
    return pick(is_nan(x) || is_nan(y), NOT_A_NUMBER, flip(scale(rounded(value), e), sign_of(y)));
}

BUILTIN real __clc_atan2(real y, real x)
{
    scaled_angle a = atan2_angle(y, x);
    return atan2_finish(y, x, as_radians(a.value), a.e);
}

BUILTIN real __clc_atan2pi(real y, real x)
{
    scaled_angle a = atan2_angle(y, x);
    return atan2_finish(y, x, as_half_turns(a.value), a.e);
}
