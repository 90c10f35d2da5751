// The plain conversions: to nearest, or to an integer towards zero. Those of generic/convert/, with a rounding mode or
// saturation, build on these and on the operators. A float comes and goes as its bits.
#include "binary64.h"

EXPORT uint2 __clc_soft_OpFConvert(uint x)
{
    uint size = x & ~SIGN_BIT;
    int e = maximum(size >> FRACTION_BITS, 1);
    uint m = size - (e - 1) * IMPLICIT_BIT;
    int n = FRACTION_BITS - top_bit(m);
    int field = pick(size >= INFINITY_BITS, 2 * BIAS, pick(size == 0, 0, e - n + BIAS - EXPONENT_BIAS - 1));
    m = m << n | pick(size > INFINITY_BITS, IMPLICIT_BIT / 2, 0);
    return (uint2){m << 29, (x & SIGN_BIT) | ((m >> 3) + field * HIGH_ONE)};
}

// A float that was rounded to odd gives the right half in any rounding mode.
enum rounding { TO_NEAREST, TO_ODD, TO_ZERO };

HELPER uint narrow(words a, enum rounding way)
{
    // As in round_and_pack(), but with the leading bit at 30.
    unpacked x = unpack(a);
    int e = x.e - BIAS + EXPONENT_BIAS - 1, kept = maximum(e, 0);
    uint v = shift_right_sticky(x.m, minimum(22 + kept - e, 63)).lo;
    uint adjusted = way == TO_ZERO ? v : way == TO_ODD ? v | (((v & 0x7f) + 0x7f) & 0x80) : v + 0x3f + (v >> 7 & 1);
    uint rounded = adjusted >> 7;
    uint size = pick(e >= 2 * EXPONENT_BIAS, INFINITY_BITS - (way != TO_NEAREST), rounded + (uint)kept * IMPLICIT_BIT);
    uint special = pick(size_key(a) > HIGH_INFINITY, to_bits(NOT_A_NUMBER), INFINITY_BITS);
    return pick(x.e > 2 * BIAS, special, size) | (a.hi & SIGN_BIT);
}

EXPORT uint __clc_soft_OpFConvert_to_float(OPERAND(a))
{
    return narrow(WORDS_OF(a), TO_NEAREST);
}

EXPORT uint __clc_soft_OpFConvert_to_odd(OPERAND(a))
{
    return narrow(WORDS_OF(a), TO_ODD);
}

EXPORT uint __clc_soft_OpFConvert_to_float_rtz(OPERAND(a))
{
    return narrow(WORDS_OF(a), TO_ZERO);
}

// With `is_short` it is first rounded to odd at 52 bits or fewer, so the double is exact and rounds to the right float.
HELPER words from_integer(words a, bool is_signed, bool is_short)
{
    uint mask = is_signed ? sign_mask(a.hi) : 0;
    words size = negate_by(a, mask);
    int top = top_bit(size);
    words v = shift_right_sticky(shift_left(size, 63 - top), 1);
    if (is_short)
        v.lo = (v.lo | ((v.lo & 0x7ff) + 0x7ff)) & ~0x7ff;
    uint2 y = round_and_pack(mask & SIGN_BIT, pick((a.lo | a.hi) == 0, 0, top + BIAS - 1), v, false);
    return (words){y.x, y.y};
}

#define FROM_INTEGER(name, is_signed)                                                                                  \
    EXPORT uint2 __clc_soft_##name(OPERAND(a))                                                                         \
    {                                                                                                                  \
        return result(from_integer(WORDS_OF(a), is_signed, false));                                                    \
    }                                                                                                                  \
    EXPORT uint __clc_soft_##name##_to_float(OPERAND(a))                                                               \
    {                                                                                                                  \
        return narrow(from_integer(WORDS_OF(a), is_signed, true), TO_NEAREST);                                         \
    }                                                                                                                  \
    EXPORT uint2 __clc_soft_##name(uint a)                                                                             \
    {                                                                                                                  \
        uint mask = is_signed ? sign_mask(a) : 0, size = (a ^ mask) - mask;                                            \
        uint m = size << (31 - top_bit(size)), field = pick(a == 0, 0, top_bit(size) + BIAS - 1);                      \
        return (uint2){m << 21, (mask & SIGN_BIT) | ((m >> 11) + field * HIGH_ONE)};                                   \
    }

FROM_INTEGER(OpConvertUToF, false)
FROM_INTEGER(OpConvertSToF, true)

// From 2^limit on the result is undefined. It is `beyond`, as on x86, whose results programs have come to rely on.
HELPER words truncate(words a, int limit, words beyond)
{
    unpacked x = unpack(a);
    int e = x.e - BIAS;
    words size = pick_words(e < 0, (words){0, 0}, shift_right(shift_left(x.m, 11), (63 - e) & 63));
    return pick_words(e >= limit, beyond, negate_by(size, sign_mask(a.hi)));
}

EXPORT uint2 __clc_soft_OpConvertFToU(OPERAND(a))
{
    return result(truncate(WORDS_OF(a), 64, (words){0, SIGN_BIT}));
}

EXPORT uint2 __clc_soft_OpConvertFToS(OPERAND(a))
{
    return result(truncate(WORDS_OF(a), 63, (words){0, SIGN_BIT}));
}

EXPORT uint __clc_soft_OpConvertFToU_to_word(OPERAND(a))
{
    return __clc_soft_OpConvertFToU(a_lo, a_hi).x;
}

EXPORT uint __clc_soft_OpConvertFToS_to_word(OPERAND(a))
{
    return truncate(WORDS_OF(a), 31, (words){SIGN_BIT, 0}).lo;
}

// From a float to a 64-bit integer.
EXPORT uint2 __clc_soft_OpConvertFToU(uint x)
{
    uint2 a = __clc_soft_OpFConvert(x);
    return __clc_soft_OpConvertFToU(a.x, a.y);
}

EXPORT uint2 __clc_soft_OpConvertFToS(uint x)
{
    uint2 a = __clc_soft_OpFConvert(x);
    return __clc_soft_OpConvertFToS(a.x, a.y);
}
