// Between a float and the bits of a half, by integer steps, since a device may flush half's subnormals.
#pragma once

#include <clc/bits.h>

#define HALF_SIGN_BIT 0x8000
#define HALF_INFINITY_BITS 0x7c00
#define HALF_IMPLICIT_BIT 0x0400
#define HALF_NAN_BITS 0x7e00

// What float's fraction has more than half's, and the difference of their biases, in float's exponent field.
#define EXTRA_BITS 13
#define REBIAS ((127 - 15) << 23)

HELPER float float_of_half_bits(uint b)
{
    // A normal number moves its fields and changes its bias. The top exponent, 31, becomes 255 = 31 + 2 (127 - 15).
    // A subnormal is its fraction times 2^-24.
    int abs_x = b & ~HALF_SIGN_BIT;
    uint wide = (abs_x << EXTRA_BITS) + (abs_x >= HALF_INFINITY_BITS ? 2 * REBIAS : REBIAS);
    uint subnormal = to_bits((float)abs_x * 0x1p-24);
    return from_bits((abs_x < HALF_IMPLICIT_BIT ? subnormal : wide) | (b & HALF_SIGN_BIT) << 16);
}

// To nearest, ties to even.
HELPER uint nearest_half_bits(float x)
{
    // Adding just under half of the last bit kept, and that bit itself, rounds ties to even. A carry out of the
    // fraction steps the exponent, up to infinity.
    int abs_x = abs_bits(x);
    int below_half_way = (1 << (EXTRA_BITS - 1)) - 1;
    int normal =
        minimum((abs_x - REBIAS + below_half_way + (abs_x >> EXTRA_BITS & 1)) >> EXTRA_BITS, HALF_INFINITY_BITS);

    // The last bit of 0.5 is worth 2^-24, as the last bit of a subnormal half is.
    int subnormal = to_bits(magnitude(x) + 0.5) - to_bits(0.5);
    int narrow = pick(is_nan(x), HALF_NAN_BITS, pick(abs_x < abs_bits(0x1p-14), subnormal, normal));
    return narrow | sign_bit(x) >> 16;
}
