// Multiplying by a power of two, with subnormal results on any device.
#include <clc/primitives.h>

#if PLAIN_SUBNORMALS

PRIMITIVE real scale(real x, whole n)
{
    // Two factors, since 2^n itself may be out of range: n / 2 rounded down, and rounded up.
    bits halved = ((bits)n << (FRACTION_BITS - 1)) + ONE_BITS;
    return x * from_bits(halved & ~FRACTION_MASK) * from_bits((halved + UNIT_BIT / 2) & ~FRACTION_MASK);
}

#else

PRIMITIVE real scale(real x, whole n)
{
    // In units of the least normal number a subnormal is below 1, and adding 1 rounds it to its very bits.
    whole field = (size_of(x) >> FRACTION_BITS) + n;
    bits fraction = to_bits(x) & FRACTION_MASK;
    bits part = (bits)(greatest(field, -PRECISION - 1) - EXPONENT_MIN) << FRACTION_BITS | fraction;
    bits subnormal = to_bits(from_bits(part) + 1) - ONE_BITS;
    bits normal = pick(field > 2 * EXPONENT_BIAS, INFINITY_BITS, (bits)field << FRACTION_BITS | fraction);
    return pick(is_ordinary(x), from_bits(pick(field > 0, normal, subnormal) | sign_of(x)), x);
}

#endif
