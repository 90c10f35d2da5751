#include "fmod.h"

// For ordinary x and y. If |x| < |y| / 4, the rest is only sure to be below half the divisor.
HELPER division long_division(real x, real y)
{
    scaled u = unpack(x), v = unpack(y);
    real inverse = reciprocal(v.m);
    whole gap = pick(is_finite(x) && !is_zero(y), u.e - v.e, 0);
    whole count = bound(gap, 0, DIGIT_BITS), left = gap - count;
    division d = next_digit((division){u.m, v.m, v.e, 0}, inverse, count);
    while (RARELY(left > 0)) {
        count = bound(left, 0, DIGIT_BITS);
        d = next_digit(d, inverse, count);
        left -= count;
    }
    bool over = d.rest < 0;
    real rest = pick(gap < 0, u.m * power_of_two(greatest(gap, -2)), d.rest + pick(over, v.m, 0));
    return (division){rest, v.m, v.e, pick(gap < 0, 0, d.quotient - over)};
}

// The result for any x and y, from the one for ordinary x and y with |x| not far below |y|.
HELPER real remainder_special(real x, real y, bool unchanged, real result)
{
    bool invalid = !is_finite(x) || is_zero(y) || is_nan(y);
    return pick(invalid, NOT_A_NUMBER, pick(unchanged || is_zero(x) || is_infinite(y), x, flip(result, sign_of(x))));
}

BUILTIN real __clc_fmod(real x, real y)
{
    division d = long_division(x, y);
    return remainder_special(x, y, size_of(x) < size_of(y), scale(magnitude(d.rest), d.e));
}

BUILTIN real __clc_remquo(real x, real y, private int *quotient)
{
    // To the nearest quotient, and to the even one of two. The difference is exact.
    division d = long_division(x, y);
    bool up = (whole)(size_of(d.rest + d.rest) + (d.quotient & 1)) > size_of(d.divisor);
    real rest = pick(up, d.rest - d.divisor, magnitude(d.rest));

    *quotient = reported_quotient(x, y, d.quotient + up);
    return remainder_special(x, y, size_of(x) < size_of(y) && !up, scale(rest, d.e));
}

BUILTIN real __clc_remainder(real x, real y)
{
    int quotient;
    return __clc_remquo(x, y, &quotient);
}
