// atan and atan2, with one division. With t the smaller side over the larger, a polynomial gives atan t up to 1/2;
// above, atan t = pi / 4 + atan((t - 1) / (t + 1)).
#include "angle.h"

HELPER angle first_octant(real small, real large)
{
    // Within a factor of 2 the difference is exact.
    real turn = pick(small + small > large, 1, 0);
    pair t = divide(madd(-turn, large, small), fast_two_sum(large, turn * small));

    // t.lo counts through the derivative, 1 / (1 + z).
    real z = t.hi * t.hi;
    pair rest = {t.hi, madd(t.hi * z, POLYNOMIAL(z, ATAN_TAIL), t.lo * madd(z, -0.8, 1))};
    return (angle){turn, rest};
}

// The angle of the point (x, y), for x, y >= 0.
HELPER angle first_quadrant(real y, real x)
{
    return mirror(y > x, 2, first_octant(pick(y > x, x, y), pick(y > x, y, x)));
}

HELPER angle atan_angle(real a)
{
    return first_quadrant(capped(a, power_of_two(-LIFT_EXPONENT)), 1);
}

BUILTIN real __clc_atan(real x)
{
    return odd_result(x, rounded(as_radians(atan_angle(x))));
}

BUILTIN real __clc_atanpi(real x)
{
    return finish_odd(as_half_turns(atan_angle(lift(x).m)), x);
}

// The angle of (x, |y|) is `value` * 2^e.
typedef struct {
    angle value;
    whole e;
} scaled_angle;

#if CLC_SUBNORMALS

HELPER scaled_angle atan2_angle(real y, real x)
{
    // One factor for both keeps the sum from overflowing and the division's residual from underflowing. Two infinities
    // count as equal, and of two zeros y is the smaller.
    const real middle = power_of_two(EXPONENT_BIAS / 2 - 3);
    real a = magnitude(y), b = magnitude(x);
    bool steep = a > b;
    real small = pick(steep, b, a), large = pick(steep, a, b);
    real factor = pick(large > middle, 1.0 / 16, middle);
    small = pick(large == INFINITE, pick(small == INFINITE, 1.0, 0.0), small * factor);
    large = pick(large == INFINITE || large == 0, 1, large * factor);

    // A quotient that is close to the subnormals is enlarged, as lift() would. In any other octant it does not count.
    const whole step = 2 * PRECISION;
    bool tiny = small < large * power_of_two(LIFT_EXPONENT - step);
    angle t = first_octant(pick(tiny, small * power_of_two(step), small), large);
    t = mirror(is_negative(x), 4, mirror(steep, 2, t));
    return (scaled_angle){t, pick(tiny & !steep & !is_negative(x), -step, 0)};
}

#else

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

#endif

HELPER real atan2_finish(real y, real x, pair value, whole e)
{
    return pick(is_nan(x) || is_nan(y), NOT_A_NUMBER, flip(scale_down(rounded(value), e), sign_of(y)));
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
