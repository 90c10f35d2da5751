// Integer operations that plain SPIR-V arithmetic lacks. Only CLC_HAS_INT64 lets one work in a type wider than the
// element or int.
#pragma once

#include <clc/element.h>

// Sums of neighbouring bits, then of pairs, then of nibbles; the product adds all bytes into the top one.
// ALL_BITS over 3, 5, 17 and 255 is 0x55..., 0x33..., 0x0f... and 0x01....
HELPER uword count_ones(uword x)
{
    uword pairs = x - (x >> 1 & ALL_BITS / 3);
    uword nibbles = (pairs & ALL_BITS / 5) + (pairs >> 2 & ALL_BITS / 5);
    uword bytes = (nibbles + (nibbles >> 4)) & ALL_BITS / 17;
    return (uword)(bytes * (ALL_BITS / 255)) >> (ELEMENT_BITS - 8);
}

// Copying the highest one into every bit below it leaves only the leading zeros.
HELPER uword leading_zeros(uword x)
{
#pragma unroll
    for (int distance = 1; distance < ELEMENT_BITS; distance *= 2)
        x |= x >> distance;
    return count_ones(~x);
}

// The low half of a product. C would multiply narrow operands as int, which can overflow.
HELPER uword low_product(uword x, uword y)
{
    return (x + 0U) * y;
}

HELPER uword high_product(uword x, uword y)
{
#if ELEMENT_BITS < 32
    return (uint)x * y >> ELEMENT_BITS;
#elif ELEMENT_BITS == 32 && CLC_HAS_INT64
    return (ulong)x * y >> ELEMENT_BITS;
#else
    // Long multiplication with two digits each. A product of digits plus one digit cannot overflow.
    const int digit = ELEMENT_BITS / 2;
    const uword mask = ALL_BITS >> digit;
    uword x0 = x & mask, x1 = x >> digit, y0 = y & mask, y1 = y >> digit;
    uword first = x1 * y0 + (x0 * y0 >> digit);
    uword second = x0 * y1 + (first & mask);
    return x1 * y1 + (first >> digit) + (second >> digit);
#endif
}

// All ones for a negative x, else zero.
HELPER uword sign_mask(sword x)
{
    return x >> (ELEMENT_BITS - 1);
}

HELPER uword signed_high_product(sword x, sword y)
{
#if ELEMENT_BITS < 32
    return x * y >> ELEMENT_BITS;
#elif ELEMENT_BITS == 32 && CLC_HAS_INT64
    return (long)x * y >> ELEMENT_BITS;
#else
    // Read as unsigned, a negative factor is too large by 2^ELEMENT_BITS, which adds the other factor up here.
    return high_product(x, y) - (sign_mask(x) & y) - (sign_mask(y) & x);
#endif
}

HELPER uword magnitude(sword x)
{
    return (x ^ sign_mask(x)) - sign_mask(x);
}

// The end of the signed range that has the sign of x.
HELPER uword signed_limit(sword x)
{
    return sign_mask(x) ^ SWORD_MAX;
}
