// asin and acos. Up to 1/2 a polynomial gives asin a; above, acos a = 2 asin sqrt((1 - a) / 2).
#include "angle.h"

// asin a for a <= 1/2, and acos a up to 1.
HELPER angle asin_or_acos(real a)
{
    // (1 - a) / 2 is exact, so the polynomial does not see the root's error.
    bool far = a > 0.5;
    real z = pick(far, madd(a, -0.5, 0.5), a * a);
    pair s = choose(far, times(square_root(z), 2), (pair){a, 0});
    return (angle){0, {s.hi, madd((s.hi + s.lo) * z, POLYNOMIAL(z, ASIN_TAIL), s.lo)}};
}

HELPER angle asin_angle(real a)
{
    return mirror(a > 0.5, 2, asin_or_acos(a));
}

HELPER angle acos_angle(real x)
{
    real a = magnitude(x);
    return mirror(is_negative(x), 4, mirror(a <= 0.5, 2, asin_or_acos(a)));
}

// A true square root has made the NaN already.
HELPER real within_one(real x, real y)
{
    return pick(!CLC_EXACT_SQRT && size_of(x) > size_of(1), NOT_A_NUMBER, y);
}

BUILTIN real __clc_asin(real x)
{
    return within_one(x, odd_result(x, rounded(as_radians(asin_angle(magnitude(x))))));
}

BUILTIN real __clc_asinpi(real x)
{
    return within_one(x, finish_odd(as_half_turns(asin_angle(lift(x).m)), x));
}

BUILTIN real __clc_acos(real x)
{
    return within_one(x, rounded(as_radians(acos_angle(x))));
}

BUILTIN real __clc_acospi(real x)
{
    return within_one(x, rounded(as_half_turns(acos_angle(x))));
}
