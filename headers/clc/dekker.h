// The rounding error of a product without a fused instruction, by Dekker's product of halves.
#pragma once

#include <clc/bits.h>

// The upper half of x's digits. Cutting float's 24 leaves 12 and 12. Of double's 53, rounding leaves 26 and 26 with
// a sign. Either way the product of two parts is exact.
HELPER real upper_half(real x)
{
    const bits last = (bits)1 << (PRECISION + 1) / 2;
    return from_bits(BY_PRECISION(to_bits(x), to_bits(x) + last / 2) & -last);
}

// a * b - product, exactly, where `product` is a * b rounded.
HELPER real dekker_error(real a, real b, real product)
{
    real a_hi = upper_half(a), a_lo = a - a_hi;
    real b_hi = upper_half(b), b_lo = b - b_hi;
    return (((a_hi * b_hi - product) + a_hi * b_lo) + a_lo * b_hi) + a_lo * b_lo;
}
