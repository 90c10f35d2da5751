// The 64-bit integer arithmetic that double's builtins use, for a module that had none of its own.
#include "words.h"

#define BINARY(name, ...)                                                                                              \
    EXPORT uint2 __clc_soft_##name(OPERAND(a), OPERAND(b))                                                             \
    {                                                                                                                  \
        const words a = WORDS_OF(a), b = WORDS_OF(b);                                                                  \
        return result(__VA_ARGS__);                                                                                    \
    }

// The count may have either width.
#define SHIFT(name, expression)                                                                                        \
    EXPORT uint2 __clc_soft_##name(OPERAND(a), uint count)                                                             \
    {                                                                                                                  \
        const words a = WORDS_OF(a);                                                                                   \
        const uint n = count & 63;                                                                                     \
        return result(expression);                                                                                     \
    }                                                                                                                  \
    EXPORT uint2 __clc_soft_##name(OPERAND(a), uint count, __attribute__((unused)) uint above)                         \
    {                                                                                                                  \
        return __clc_soft_##name(a_lo, a_hi, count);                                                                   \
    }

HELPER words flip(words a, uint mask)
{
    return (words){a.lo ^ mask, a.hi ^ mask};
}

// By halves of a word.
HELPER uint high_product(uint a, uint b)
{
    uint first = (a >> 16) * (b & 0xffff) + ((a & 0xffff) * (b & 0xffff) >> 16);
    uint second = (a & 0xffff) * (b >> 16) + (first & 0xffff);
    return (a >> 16) * (b >> 16) + (first >> 16) + (second >> 16);
}

BINARY(OpIAdd, add(a, b))
BINARY(OpISub, subtract(a, b))
BINARY(OpIMul, (words){a.lo * b.lo, high_product(a.lo, b.lo) + a.lo *b.hi + a.hi *b.lo})
BINARY(OpBitwiseAnd, (words){a.lo & b.lo, a.hi &b.hi})
BINARY(OpBitwiseOr, (words){a.lo | b.lo, a.hi | b.hi})
BINARY(OpBitwiseXor, (words){a.lo ^ b.lo, a.hi ^ b.hi})
SHIFT(OpShiftLeftLogical, shift_left(a, n))
SHIFT(OpShiftRightLogical, shift_right(a, n))
SHIFT(OpShiftRightArithmetic, flip(shift_right(flip(a, sign_mask(a.hi)), n), sign_mask(a.hi)))

EXPORT uint2 __clc_soft_OpSNegate(OPERAND(a))
{
    return result(negate_by(WORDS_OF(a), ~0U));
}

EXPORT uint2 __clc_soft_OpNot(OPERAND(a))
{
    return result(flip(WORDS_OF(a), ~0U));
}

EXPORT uint2 __clc_soft_OpUConvert(uint a)
{
    return (uint2){a, 0};
}

EXPORT uint2 __clc_soft_OpSConvert(uint a)
{
    return (uint2){a, sign_mask(a)};
}

EXPORT uint __clc_soft_OpUConvert_to_word(uint lo, __attribute__((unused)) uint hi)
{
    return lo;
}

EXPORT uint __clc_soft_OpSConvert_to_word(uint lo, __attribute__((unused)) uint hi)
{
    return lo;
}
