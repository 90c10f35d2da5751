// 64-bit integers as two words. The linker calls __clc_soft_NAME in the place of the instruction NAME, with the low and
// the high word of each 64-bit operand. Nothing here branches, or needs more than 32 bits.
#pragma once

#include <clc/bits.h>

typedef uint uint2 VECTOR(2);

typedef struct {
    uint lo, hi;
} words;

#define OPERAND(a) uint a##_lo, uint a##_hi
#define WORDS_OF(a) ((words){a##_lo, a##_hi})

HELPER uint2 result(words a)
{
    return (uint2){a.lo, a.hi};
}

HELPER words pick_words(bool condition, words a, words b)
{
    return (words){pick(condition, a.lo, b.lo), pick(condition, a.hi, b.hi)};
}

HELPER words add(words a, words b)
{
    uint lo = a.lo + b.lo;
    return (words){lo, a.hi + b.hi + (lo < b.lo)};
}

HELPER words subtract(words a, words b)
{
    return (words){a.lo - b.lo, a.hi - b.hi - (a.lo < b.lo)};
}

// -a if `mask` is all ones, and a if it is zero.
HELPER words negate_by(words a, uint mask)
{
    return subtract((words){a.lo ^ mask, a.hi ^ mask}, (words){mask, mask});
}

HELPER uint sign_mask(uint word)
{
    return (int)word >> 31;
}

HELPER bool is_below(words a, words b)
{
    return (a.hi < b.hi) | ((a.hi == b.hi) & (a.lo < b.lo));
}

// The word from bit n of hi:lo on, and the one that ends n bits below its top. As in every shift of OpenCL C, only the
// five low bits of n count.
HELPER uint funnel_right(uint hi, uint lo, uint n)
{
    return lo >> n | hi << 1 << ~n;
}

HELPER uint funnel_left(uint hi, uint lo, uint n)
{
    return hi << n | lo >> 1 >> ~n;
}

// In these three, n is below 64.
HELPER words shift_left(words a, uint n)
{
    return pick_words(n >= 32, (words){0, a.lo << n}, (words){a.lo << n, funnel_left(a.hi, a.lo, n)});
}

HELPER words shift_right(words a, uint n)
{
    return pick_words(n >= 32, (words){a.hi >> n, 0}, (words){funnel_right(a.hi, a.lo, n), a.hi >> n});
}

// The last bit is set if any that is shifted out was: it is sticky.
HELPER words shift_right_sticky(words a, uint n)
{
    uint lost = pick(n >= 32, a.lo | a.hi << 1 << ~n, a.lo << 1 << ~n);
    words kept = shift_right(a, n);
    return (words){kept.lo | (lost != 0), kept.hi};
}

// The place of the highest bit that is set, or 0. It is the exponent of a float, which cannot round up to the next
// power of two once the bit below the highest is clear.
HELPER int top_bit(uint word)
{
    return maximum((int)(to_bits((float)(int)(word >> 1 & ~(word >> 2))) >> FRACTION_BITS) - (EXPONENT_BIAS - 1), 0);
}

HELPER int top_bit(words a)
{
    return top_bit(pick(a.hi != 0, a.hi, a.lo)) + pick(a.hi != 0, 32, 0);
}
