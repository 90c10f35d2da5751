// Angles in half turns, reduced exactly.
#pragma once

#include <clc/bits.h>

// With `offset` 2^(P - 1) or 2^P, a + offset rounds a to an integer or an even one. From the offset on, a is one
// already.
HELPER real offset_for(real a, real offset)
{
    return pick(a < offset, offset, 0);
}

// The r with |r| <= 1/2 and sin(pi r) = sin(pi a), for a >= 0: (a - n) (-1)^n, with n the nearest integer.
HELPER real within_half_turn(real a)
{
    real offset = offset_for(a, INTEGER_THRESHOLD), sum = a + offset;
    return xor_sign(a - (sum - offset), to_bits(sum) << (WIDTH - 1));
}
