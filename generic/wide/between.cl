// Between float and double. A subnormal float is its bits times 2^-149.
#include "steps.h"

#define FLOAT_IMPLICIT_BIT 0x00800000u

WIDE double from_float(float a)
{
    uint code = __builtin_astype(a, uint);
    return pick(code < FLOAT_IMPLICIT_BIT, (int)code * 0x1p-149, (double)a);
}

WIDE float nearest_float(double y)
{
    // The last bit of 2^-97 is worth 2^-149.
    uint normal = __builtin_astype((float)y, uint), subnormal = to_bits(y + 0x1p-97);
    return __builtin_astype(pick(normal < FLOAT_IMPLICIT_BIT, subnormal, normal), float);
}

WIDE float odd_float(double y)
{
    // Adding the mask to the 29 bits that go carries into the last that stays, unless all are zero.
    const bits mask = ((bits)1 << 29) - 1;
    return (float)from_bits((to_bits(y) | ((to_bits(y) & mask) + mask)) & ~mask);
}
