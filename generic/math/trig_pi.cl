// sinpi, cospi and tanpi. The reduction is exact, and so are the zeros and poles.
#include "half_turns.h"
#include "trig.h"

HELPER quadrant in_radians(half_turns t)
{
    return (quadrant){multiply(times(HALF_PI, 2), t.r), t.n};
}

BUILTIN real __clc_sinpi(real x)
{
    // At an integer the zero has the sign of x.
    scaled a = lift(x);
    real y = scale_down(sin_in_quadrant(in_radians(reduce_half_turns(a.m)), 0), a.e);
    return pick(is_finite(x), flip(pick(is_zero(y), 0, y), sign_of(x)), NOT_A_NUMBER);
}

BUILTIN real __clc_cospi(real x)
{
    // Every zero is positive.
    real y = sin_in_quadrant(in_radians(reduce_half_turns(magnitude(x))), 1);
    return pick(is_finite(x), pick(is_zero(y), 0, y), NOT_A_NUMBER);
}

BUILTIN real __clc_tanpi(real x)
{
    // From 0 on, the multiples of 1/2 give +0, +infinity, -0 and -infinity in turn.
    scaled a = lift(x);
    half_turns t = reduce_half_turns(a.m);
    real exact = flip(pick((t.n & 1) != 0, INFINITE, 0), t.n << (WIDTH - 2) & SIGN_BIT);
    real y = pick(is_zero(t.r), exact, scale_down(tan_in_quadrant(in_radians(t)), a.e));
    return pick(is_finite(x), flip(y, sign_of(x)), NOT_A_NUMBER);
}
