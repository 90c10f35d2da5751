// |x| = n * pi / 2 + r. No float comes closer to a multiple of pi / 2 than 2^-30, and no double than 2^-61, so that
// many bits more than the result has must be right.
#pragma once

#include "payne_hanek.h"

// Cody and Waite's method: r = a - n (hi + lo + HALF_PI_REST), with the first two products exact. Two things set
// TRIG_MODERATE, which is above every half. The rounded product n HALF_PI_REST stays smaller than any r: below 2^-32 in
// float and 2^-73 in double. And the error of a * 2 / pi takes |r| past pi / 4 by at most 0.012 and 0.00002, which the
// fits allow for.
#if CLC_FMA || CLC_DOUBLE || CLC_HALF
#define TRIG_MODERATE BY_PRECISION(0x1p17, 0x1p36)

HELPER quadrant cody_waite_reduce(real a)
{
    // a - n hi is exact, and a multiple of the last bit of n lo, so Fast2Sum is exact whichever is the larger.
    integer n = nearest_integer(a, TWO_OVER_PI);
    pair r = fast_add(residual(n.value, HALF_PI.hi, a), two_product(n.value, -HALF_PI.lo));
    return (quadrant){{r.hi, madd(n.value, -HALF_PI_REST, r.lo)}, n.n};
}
#else
#define TRIG_MODERATE 0x1p12

HELPER quadrant cody_waite_reduce(real a)
{
    // pi / 2 comes in four parts. n and the first three have 12 bits at most, so only the last term is rounded.
    integer n = nearest_integer(a, TWO_OVER_PI);
    real rest = madd(n.value, -HALF_PI_PARTS[1], madd(n.value, -HALF_PI_PARTS[0], a));
    pair r = fast_two_sum(rest, n.value * -HALF_PI_PARTS[2]);
    return (quadrant){{r.hi, madd(n.value, -HALF_PI_PARTS[3], r.lo)}, n.n};
}
#endif

// Infinity does not count as huge: Cody and Waite's method turns it into a NaN, as it should.
HELPER bool is_huge(real a)
{
    return a > TRIG_MODERATE && a < INFINITE;
}

HELPER quadrant pick_quadrant(bool condition, quadrant a, quadrant b)
{
    return (quadrant){pick_pair(condition, a.r, b.r), pick(condition, a.n, b.n)};
}
