// The rounding error of a product without a fused instruction, by Dekker's product of halves.
#pragma once

#include <clc/bits.h>

// x rounded to P / 2 digits: 12 in float, and 26 in double. The rest, which has a sign, needs no more digits than that.
HELPER real rounded_high_half(real x)
{
    const bits last = (bits)1 << (PRECISION + 1) / 2;
    return from_bits((to_bits(x) + last / 2) & -last);
}

// The high part of a split into two parts of at most P / 2 digits, so that any product of two parts is exact.
// Float's 24 digits can simply be cut; double's 53 need the sign of the rest for their odd digit.
HELPER real high_half(real x)
{
    return BY_PRECISION(from_bits(to_bits(x) & -((bits)1 << PRECISION / 2)), rounded_high_half(x));
}

// a * b - product, exactly, where `product` is a * b rounded.
HELPER real dekker_error(real a, real b, real product)
{
    real a_hi = high_half(a), a_lo = a - a_hi;
    real b_hi = high_half(b), b_lo = b - b_hi;
    return (((a_hi * b_hi - product) + a_hi * b_lo) + a_lo * b_hi) + a_lo * b_lo;
}
