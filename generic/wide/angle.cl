// The inverse circular functions.
#include "angle.coef.h"
#include "ties.h"

HELPER double in_unit(double half_turns, double radians, bool in_radians)
{
    return in_radians ? madd(half_turns, PI, radians) : madd(radians, INV_PI, half_turns);
}

// half_turns pi + factor asin s, where s is a up to 1/2, and beyond is sqrt((1 - a) / 2), the sine of acos(a) / 2.
WIDE double wide_arcsine(double a, double half_turns, double factor, bool in_radians)
{
    double z = pick(a > 0.5, madd(a, -0.5, 0.5), a * a), s = factor * pick(a > 0.5, root(z), a);
    return in_unit(half_turns, madd(s * z, HORNER(z, ASIN_TAIL), s), in_radians);
}

// half_turns pi + atan(top / bottom).
typedef struct {
    double half_turns, top, bottom;
} direction;

// Turns the point (x, y) of the first quadrant back by the nearest multiple of pi / 4, which is exact. That leaves a
// quotient of at most tan(pi / 8).
HELPER direction to_direction(double y, double x)
{
    bool rises = y > TAN_PI_8 * x, is_steep = TAN_PI_8 * y > x;
    return (direction){pick(is_steep, 0.5, pick(rises, 0.25, 0)), pick(is_steep, -x, pick(rises, y - x, y)),
                       pick(is_steep, y, pick(rises, y + x, x))};
}

// Within 2^-50: a rounding each for the quotient, the series and the sum, which at worst is half its first term.
HELPER double angle_of(direction d, bool in_radians)
{
    double t = quotient(d.top, d.bottom), z = t * t;
    return in_unit(d.half_turns, madd(t * z, HORNER(z, ATAN_TAIL), t), in_radians);
}

WIDE double wide_atan(double a, bool in_radians)
{
    return angle_of(to_direction(a, 1), in_radians);
}

// Within 2^-100, which is less than any angle's distance from a tie (docs/contributing/numerics.md). But where y / x is
// tiny and itself a tie, the series keeps its second term in the low word, however small that is.
HELPER double accurate_angle(direction d, bool in_radians)
{
    pair whole = {d.half_turns, 0}, rest = odd_series(over(d.top, d.bottom), -1, 40);
    pair product = times(pick_pair(in_radians, whole, rest), pick_pair(in_radians, PI_PAIR, INV_PI_PAIR));
    return stand_in(accurate_add(product, pick_pair(in_radians, rest, whole)), 0);
}

// The angle of (x, y), or if `is_left` of (-x, y). x and y are not both zero, nor both infinite.
WIDE double wide_atan2(double y, double x, bool is_left, bool in_radians, int digits)
{
    direction d = to_direction(y, x);
    d.half_turns = pick(is_left, 1 - d.half_turns, d.half_turns);
    d.top = pick(is_left, -d.top, d.top);
    double angle = angle_of(d, in_radians);
    bool is_open = is_near_tie(angle, digits) & (angle < 4); // not for a NaN
    if (RARELY(is_open))
        angle = pick(is_open, accurate_angle(d, in_radians), angle);
    return angle;
}
