// NVIDIA's GPUs have no ldexp.
#include "targets/gpu/steps.h"

// Two factors, whose exponent fields add up to n + 2 EXPONENT_BIAS.
PRIMITIVE real times_power_of_two(real x, int n)
{
    uint fields = n + 2 * EXPONENT_BIAS, second = fields << (HIGH_FRACTION_BITS - 1) & HIGH_EXPONENT;
    return x * from_high_word((fields << HIGH_FRACTION_BITS) - second) * from_high_word(second);
}

#if CLC_FLOAT
// ptxas makes one instruction of each of its two choices.
PRIMITIVE real limited(real x, real limit)
{
    return clamped(x, -limit, limit);
}
#endif
