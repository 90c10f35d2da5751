// sin and cos by one polynomial for a whole half turn, and tan as a quotient, as in targets/fused/sine.h. A huge
// argument takes Payne and Hanek's reduction of generic/math/ on a rare path.
#include "steps.h"
#include "targets/fused/sine.h"

// Up to here the rounding of a / pi takes |r| past pi / 2 by under 0.004, which the fit allows for.
#define SHORT_ANGLE BY_PRECISION(0x1p14, TRIG_MODERATE)

HELPER bool is_long(real a)
{
    return (a > SHORT_ANGLE) & (a < INFINITE);
}

// rest - n (HALF_PI.lo + HALF_PI_REST) * factor. `rest` is a multiple of the product's last bit, so the difference of
// the high parts is exact whichever is the larger.
HELPER pair less_low_parts(real rest, real n, real factor)
{
    real high = rest - n * (factor * HALF_PI.lo);
    return (pair){high, fma(n, -factor * HALF_PI_REST, fma(n, -factor * HALF_PI.lo, rest - high))};
}

// sin(a + quadrants pi / 2), from the reduction that holds for a short angle.
HELPER real sine_of_any(real a, bits quadrants, half_turn t)
{
    if (RARELY(is_long(a))) {
        quadrant q = payne_hanek_reduce(a);
        t = to_half_turn((quadrant){q.r, q.n + quadrants});
    }
    return sine_of(t);
}

BUILTIN real __clc_sin(real x)
{
    real a = fabs(x);
    integer n = nearest_integer(a, TWO_OVER_PI / 2);
    pair r = less_low_parts(fma(n.value, -2 * HALF_PI.hi, a), n.value, 2);
    return flipped(sine_of_any(a, 0, (half_turn){r, (bits)n.n << (WIDTH - 1)}), high_word(x));
}

// r = a - (k - 1/2) pi. For a < 1 the first difference is rounded, and `lost` is its error.
BUILTIN real __clc_cos(real x)
{
    real a = fabs(x);
    integer k = nearest_integer(fma(a, TWO_OVER_PI / 2, 0.5));
    real n = k.value - 0.5, rest = fma(n, -2 * HALF_PI.hi, a), lost = a - fma(n, 2 * HALF_PI.hi, rest);
    return sine_of_any(a, 1, (half_turn){add_to_low(less_low_parts(rest, n, 2), lost), (bits)k.n << (WIDTH - 1)});
}

// sincos takes this too.
REPLACEABLE quadrant trig_reduce(real x)
{
    real a = fabs(x);
    integer n = nearest_integer(a, TWO_OVER_PI);
    quadrant q = {less_low_parts(fma(n.value, -HALF_PI.hi, a), n.value, 1), n.n};
    if (RARELY(is_long(a)))
        q = payne_hanek_reduce(a);
    return q;
}

BUILTIN real __clc_tan(real x)
{
    quadrant q = trig_reduce(x);
    ratio t = tangent_as_ratio(q);
    real inverse = near_reciprocal(t.below.hi);
    return odd_result(x, flipped(refined_quotient(t, t.above.hi * inverse, inverse), (uint)q.n << 31));
}
