// The rounding error of a product without a fused instruction, by Dekker's product of halves.
#pragma once

#include <clc/bits.h>

// x rounded to half of its digits: 12 in float, and 26 in double. What is left over has no more, and a sign.
HELPER real rounded_half(real x)
{
    const bits last = (bits)1 << (PRECISION + 1) / 2;
    return from_bits((to_bits(x) + last / 2) & -last);
}

// The upper half of x's digits, so that the product of two parts is exact. Float's even count needs no rounding.
HELPER real upper_half(real x)
{
    return BY_PRECISION(from_bits(to_bits(x) & -((bits)1 << PRECISION / 2)), rounded_half(x));
}

// a * b - product, exactly, where `product` is a * b rounded.
HELPER real dekker_error(real a, real b, real product)
{
    real a_hi = upper_half(a), a_lo = a - a_hi;
    real b_hi = upper_half(b), b_lo = b - b_hi;
    return (((a_hi * b_hi - product) + a_hi * b_lo) + a_lo * b_hi) + a_lo * b_lo;
}
