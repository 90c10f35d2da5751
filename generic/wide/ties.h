// What a function of two arguments does next to a tie. The ties and the numbers of float and half all lie on the grid
// of 25-digit numbers, so any double between the same two points of it as the exact value rounds as that does.
//
// The double-word steps never fuse, so they give the same bits on every target. With u = 2^-53, their relative errors
// are those of Joldes, Muller and Popescu, 2017: 3 u^2 for accurate_add() and 7 u^2 for times().
#pragma once

#include "steps.h"
#include <clc/dekker.h>

// Whether y >= 0 is within 2^12 of its last bits, which is over 2^-41 of it, of a tie of float or of half.
HELPER bool is_near_tie(double y, int digits)
{
    // Adding the least normal number takes the ties among the subnormals to the place of the others.
    const double least = digits == 24 ? 0x1p-126 : 0x1p-14;
    const bits tie = (bits)1 << (FRACTION_BITS - digits), reach = 1 << 12;
    bits code = to_bits(pick(y < least, y + least, y));
    return ((code + tie + reach) & (2 * tie - 1)) < 2 * reach;
}

// The condition of a loop that the build must not unroll. The rare paths are inlined, since a call would keep Intel's
// runtime from vectorising the kernel, and their loops keep them short.
#define ROLLED(condition) __clc_any_lane(condition)

HELPER double nearest_on_grid(double y)
{
    const bits step = (bits)1 << (PRECISION - 25);
    return from_bits((to_bits(y) + step / 2) & -step);
}

// The positive point itself if |excess| <= tolerance, and else the next double on the side of the excess.
HELPER double beside(double point, double excess, double tolerance)
{
    return from_bits(to_bits(point) + pick(excess > tolerance, 1L, pick(excess < -tolerance, -1L, 0)));
}

// A double that rounds as y > 0 does, where a y within `tolerance` times itself of the grid counts as on it.
HELPER double stand_in(pair y, double tolerance)
{
    double point = nearest_on_grid(y.hi);
    return beside(point, (y.hi - point) + y.lo, tolerance * point);
}

HELPER pair times(pair a, pair b)
{
    double product = a.hi * b.hi;
    return fast_two_sum(product, dekker_error(a.hi, b.hi, product) + (a.hi * b.lo + a.lo * b.hi));
}

// a / b within u^2.
HELPER pair over(double a, double b)
{
    double q = quotient(a, b), product = q * b;
    return (pair){q, quotient((a - product) - dekker_error(q, b, product), b)};
}

// The first terms of t (1 + z / 3 + z^2 / 5 + ...), with z = sign t^2: atanh t, or for a negative sign atan t.
// With |z| < 0.18 the sum is within 5 u^2, so the result is within 12 u^2 and t's own error.
HELPER pair odd_series(pair t, double sign, int terms)
{
    pair z = scale_by(times(t, t), sign), sum = {0, 0};
    for (int k = 2 * terms - 1; ROLLED(k > 0); k -= 2)
        sum = accurate_add(over(1, k), times(sum, z));
    return times(t, sum);
}
