// Exact remainders by long division, many quotient bits to a step.
#pragma once

#include <clc/exponent.h>

// |x| = (quotient * divisor + rest) * 2^e, with 0 <= rest < divisor. Only the low bits of the quotient are kept.
typedef struct {
    real rest, divisor;
    sbits e;
    bits quotient;
} division;

// With |rest| < 2 and P - 5 bits, shifted * inverse is below 2^(P - 4). The reciprocal's 2.5 ULP and the product's
// rounding move it by under 3/16, so the nearest integer is off by less than 3/4, which keeps the new rest exact.
#define DIGIT_BITS (PRECISION - 5)

// rest 2^count = digit * divisor + the new rest, which may be negative. `inverse` is 1 / divisor.
HELPER division next_digit(division d, real inverse, sbits count)
{
    real shifted = d.rest * power_of_two(count);
    integer digit = nearest_integer(shifted, inverse);
    return (division){residual(digit.value, d.divisor, shifted), d.divisor, d.e, (d.quotient << count) + digit.n};
}

// What remquo stores: the sign and the seven lowest bits.
HELPER int reported_quotient(real x, real y, bits quotient)
{
    int low_bits = quotient & 0x7f;
    return pick(is_finite_nonzero(x) && is_finite_nonzero(y), pick(sign_bit(x) != sign_bit(y), -low_bits, low_bits), 0);
}
