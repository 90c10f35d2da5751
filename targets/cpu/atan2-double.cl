// Float's atan2 in double, where the quotient of any two floats is an ordinary number and one polynomial will do.
#include "wide.coef.h"
#include <clc/polynomial.h>

HELPER double half_turns_to(float y, float x)
{
    // Two infinities count as equal, and of two zeros y is the smaller.
    double a = magnitude(y), b = magnitude(x);
    double t = pick(a > b, b, a) / pick(a > b, a, b);
    t = pick(a == b, pick(a == 0, 0.0, 1.0), t);

    double angle = t * POLYNOMIAL(t * t, WIDE_ATANPI);
    angle = pick(a > b, 0.5 - angle, angle);
    return flip(pick(is_negative(x), 1 - angle, angle), sign_of(y));
}

EXPORT float __clc_atan2(float y, float x)
{
    return (float)(half_turns_to(y, x) * WIDE_PI);
}

EXPORT float __clc_atan2pi(float y, float x)
{
    return (float)half_turns_to(y, x);
}
