// Taking a real apart, so that the work can be done near 1 where flushing cannot hurt, and putting it together.
#pragma once

#include <clc/pair.h>

// The value m * 2^e.
typedef struct {
    pair m;
    whole e;
} scaled_pair;

// x = m * 2^e with m in [low, 2 * low), for a normal x > 0 and low <= 1.
HELPER scaled unpack_normal(real x, real low)
{
    whole above = to_bits(x) - to_bits(low);
    return (scaled){from_bits((above & FRACTION_MASK) + to_bits(low)), above >> FRACTION_BITS};
}

// The same for a subnormal x too. Zero gives an e far below any other.
HELPER scaled unpack_from(real x, real low)
{
    // A subnormal's bits under the exponent of 1, less 1, are that number times 2^-EXPONENT_MIN.
    bool subnormal = to_bits(x) < UNIT_BIT;
    scaled u = unpack_normal(pick(subnormal, from_bits(to_bits(x) | ONE_BITS) - 1, x), low);
    return (scaled){u.m, pick(subnormal, u.e + EXPONENT_MIN, u.e)};
}

// |x| = m * 2^e with m in [1, 2).
HELPER scaled unpack(real x)
{
    return unpack_from(magnitude(x), 1);
}

// Below 2^LIFT_EXPONENT a function that starts as c * x or c / x is just that, to far more than our precision.
#define LIFT_EXPONENT BY_PRECISION(-36, -72)

// |x| = m * 2^e with e <= 0, and m either |x| or, for a tiny x, a number that is still tiny but far from subnormal.
// Zero stays zero.
HELPER scaled lift(real x)
{
#if PLAIN_SUBNORMALS
    // One fixed step will do, since nothing is lost but bits far below the result's last.
    const whole step = -2 * PRECISION - 8;
    bool tiny = magnitude(x) < power_of_two(LIFT_EXPONENT + step);
    return (scaled){pick(tiny, magnitude(x) * power_of_two(-step), magnitude(x)), pick(tiny, step, 0)};
#else
    scaled u = unpack(x);
    bool tiny = u.e < LIFT_EXPONENT && !is_zero(x);
    return (scaled){pick(tiny, u.m * power_of_two(LIFT_EXPONENT), magnitude(x)), pick(tiny, u.e - LIFT_EXPONENT, 0)};
#endif
}

// scale() for any n.
HELPER real scale_far(real x, whole n)
{
    return scale(x, bound(n, -SCALE_MAX, SCALE_MAX));
}

// (a.hi + a.lo) * 2^n rounded once, also when the result is subnormal. a is a sum's exact result: a.hi is a rounded.
HELPER real scale_exactly(pair a, whole n)
{
    // Added to 1, a number below 1 is rounded to the very bits that a subnormal has.
    bits sign = sign_of(a.hi);
    pair part = times(flip(a, sign), power_of_two(bound(n - EXPONENT_MIN, -2 * PRECISION, 3 * PRECISION)));
    pair sum = fast_two_sum(1, part.hi);
    bits subnormal = to_bits(sum.hi + round_to_odd((pair){sum.lo, part.lo})) - ONE_BITS;
    return pick(exponent_of(a.hi) + n < EXPONENT_MIN, from_bits(subnormal | sign), scale_far(rounded(a), n));
}

HELPER real finish(scaled_pair y)
{
    return scale(rounded(y.m), y.e);
}

// A result that can be tiny is worked out this many times as large, which keeps all its parts clear of the subnormals.
#define ENLARGED power_of_two(2 * WIDTH)

// x times a power of two, also for a positive subnormal x.
HELPER real enlarge(real x, real factor)
{
    real from_subnormal = (from_bits(to_bits(x) | ONE_BITS) - 1) * (factor * power_of_two(EXPONENT_MIN));
    return pick(!PLAIN_SUBNORMALS && to_bits(x) < UNIT_BIT, from_subnormal, x * factor);
}

// y / ENLARGED, also if that is subnormal.
HELPER real shrink(real y)
{
    // Added to what becomes the least normal number, a smaller one is rounded to the very bits that a subnormal has.
    const real least_normal = ENLARGED * power_of_two(EXPONENT_MIN);
    real subnormal = from_bits((to_bits(magnitude(y) + least_normal) - to_bits(least_normal)) | sign_of(y));
    return pick(!PLAIN_SUBNORMALS && size_of(y) < size_of(least_normal), subnormal, y * (1 / ENLARGED));
}
