// Exact remainders by long division, many quotient bits to a step.
#pragma once

#include <clc/exponent.h>

// |x| = (quotient * divisor + rest) * 2^e, with 0 <= rest < divisor. Only the low bits of the quotient are kept.
typedef struct {
    real rest, divisor;
    whole e;
    bits quotient;
} division;

// So many bits that an estimated quotient digit is off by less than 3/4, which keeps the rest exact.
#define DIGIT_BITS (PRECISION - 5)

HELPER division next_digit(division d, real inverse, whole count)
{
    real shifted = d.rest * power_of_two(count);
    integer digit = nearest(shifted, inverse);
    return (division){residual(digit.value, d.divisor, shifted), d.divisor, d.e, (d.quotient << count) + digit.n};
}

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
