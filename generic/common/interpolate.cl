#include <clc/extended.h>

// x (1 - a) + y a. Unlike x + (y - x) a, that loses nothing of a y that is far smaller than x.
BUILTIN real __clc_mix(real x, real y, real a)
{
    // The two large terms come first, since they may cancel. 1 - a is exact as hi + lo, or else its lo is the lesser of
    // 1 and -a, too small for the pair to hold.
    scaled_pair from = extend(x), weight = extend(a), rest = difference(1, a);
    scaled_pair rest_hi = {{rest.m.hi, 0}, rest.e}, rest_lo = extend(rest.m.lo);
    bool tiny = weight.e < -2 * PRECISION;
    bool huge = weight.e > 2 * PRECISION;
    rest_lo.m.hi = pick(tiny, -weight.m.hi, pick(huge, 1, rest_lo.m.hi));
    rest_lo.e = pick(tiny, weight.e, pick(huge, 0, rest_lo.e + rest.e));
    real sum = finish_far(add(add(multiply(from, rest_hi), multiply(extend(y), weight)), multiply(from, rest_lo)));

    real plain = stand_in(x) + (stand_in(y) - stand_in(x)) * stand_in(a);
    return pick(is_finite(x) && is_finite(y) && is_finite(a), sum, plain);
}

// t^2 (3 - 2t), with t = (x - low) / (high - low) kept within [0, 1].
BUILTIN real __clc_smoothstep(real low, real high, real x)
{
    scaled_pair t = divide(difference(x, low), difference(high, low));
    scaled_pair rest = {tighten(fast_add(3, times(aligned(t, 0), -2))), 0};
    real y = finish_far(multiply(multiply(t, t), rest));

    // An infinite edge makes t zero, or leaves it undefined.
    y = pick(is_finite(low), pick(is_finite(high), y, 0), NOT_A_NUMBER);
    return pick(is_less(low, x), pick(is_less(x, high), y, 1), 0);
}
