// Multiplying by a power of two, with subnormal results on any device.
#include <clc/primitives.h>

#if PLAIN_SUBNORMALS || CLC_HAS_SUBNORMALS

PRIMITIVE real scale(real x, sbits n)
{
    // x * 2^floor(n / 2) * 2^ceil(n / 2), since 2^n itself may be out of range. `halved` has n / 2 in its exponent
    // field, and the lowest bit of n just below.
    bits halved = ((bits)n << (FRACTION_BITS - 1)) + ONE_BITS;
    return x * from_bits(halved & ~FRACTION_MASK) * from_bits((halved + IMPLICIT_BIT / 2) & ~FRACTION_MASK);
}

#else

PRIMITIVE real scale(real x, sbits n)
{
    // `field` is the result's exponent field. Below 1, the result is f * 2^emin with f < 1, and 1 + f rounds to the
    // subnormal's fraction field. Any field below -P gives zero, and a large one could make `part` a signalling NaN.
    sbits field = (abs_bits(x) >> FRACTION_BITS) + n;
    bits fraction = to_bits(x) & FRACTION_MASK;
    bits part = (bits)(clamped(field, -PRECISION - 1, 1) - EXPONENT_MIN) << FRACTION_BITS | fraction;
    bits subnormal = to_bits(from_bits(part) + 1) - ONE_BITS;
    bits normal = pick(field > 2 * EXPONENT_BIAS, INFINITY_BITS, (bits)field << FRACTION_BITS | fraction);
    return pick(is_finite_nonzero(x), from_bits(pick(field > 0, normal, subnormal) | sign_bit(x)), x);
}

#endif
