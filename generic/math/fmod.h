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

// What remquo stores: the sign and the seven lowest bits.
HELPER int reported_quotient(real x, real y, bits quotient)
{
    int low_bits = quotient & 0x7f;
    return pick(is_ordinary(x) && is_ordinary(y), pick(sign_of(x) != sign_of(y), -low_bits, low_bits), 0);
}
