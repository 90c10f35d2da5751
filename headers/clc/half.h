// Between half and float, for the wrappers that let half run the float code. By integer bits, since a device may
// flush half's subnormals.
#pragma once

#include <clc/bits.h>

typedef half half2 VECTOR(2);
typedef half half3 VECTOR(3);
typedef half half4 VECTOR(4);

#define HALF_SIGN_BIT 0x8000
#define HALF_INFINITY_BITS 0x7c00
#define HALF_IMPLICIT_BIT 0x0400
#define HALF_NAN_BITS 0x7e00

// What float's fraction has more than half's, and the difference of their biases, in float's exponent field.
#define EXTRA_BITS 13
#define REBIAS ((127 - 15) << 23)

HELPER uint half_bits(half x)
{
    return __builtin_astype(x, ushort);
}

HELPER half from_half_bits(uint b)
{
    return __builtin_astype((ushort)b, half);
}

HELPER float from_half(half x)
{
    // A normal number moves its fields and changes its bias. The top exponent, 31, becomes 255 = 31 + 2 (127 - 15).
    // A subnormal is its fraction times 2^-24.
    int abs_x = half_bits(x) & ~HALF_SIGN_BIT;
    uint wide = (abs_x << EXTRA_BITS) + (abs_x >= HALF_INFINITY_BITS ? 2 * REBIAS : REBIAS);
    uint subnormal = to_bits((float)abs_x * 0x1p-24);
    return from_bits((abs_x < HALF_IMPLICIT_BIT ? subnormal : wide) | (half_bits(x) & HALF_SIGN_BIT) << 16);
}

// To nearest, ties to even.
HELPER half to_half(float x)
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
    return from_half_bits(narrow | sign_bit(x) >> 16);
}

#define LANE_BY_LANE(name, type, v)                                                                                    \
    HELPER type##2 name(v##2 x)                                                                                        \
    {                                                                                                                  \
        return (type##2){name(x.x), name(x.y)};                                                                        \
    }                                                                                                                  \
    HELPER type##3 name(v##3 x)                                                                                        \
    {                                                                                                                  \
        return (type##3){name(x.x), name(x.y), name(x.z)};                                                             \
    }                                                                                                                  \
    HELPER type##4 name(v##4 x)                                                                                        \
    {                                                                                                                  \
        return (type##4){name(x.x), name(x.y), name(x.z), name(x.w)};                                                  \
    }

LANE_BY_LANE(from_half, real, half)
LANE_BY_LANE(to_half, half, real)
