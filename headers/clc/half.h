// Between half and float, for the wrappers that let half run the float code.
#pragma once

#include <clc/half_bits.h>

typedef half half2 VECTOR(2);
typedef half half3 VECTOR(3);
typedef half half4 VECTOR(4);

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
    return float_of_half_bits(half_bits(x));
}

HELPER half to_half(float x)
{
    return from_half_bits(nearest_half_bits(x));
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
