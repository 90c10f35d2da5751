// Taking a double apart, and rounding and packing one. Any NaN that comes out is quiet, and has no payload.
#pragma once

#include "words.h"

enum { HIGH_FRACTION_BITS = 20, BIAS = 1023, HIGH_ONE = 1 << HIGH_FRACTION_BITS, HIGH_INFINITY = 0x7ff * HIGH_ONE };

// An exponent so far out of range that the result is infinite, or if negated zero.
enum { FAR = 1 << 14 };

// m 2^(e - BIAS - 52), where m has 53 bits unless e is 1 or it has been normalised.
typedef struct {
    words m;
    int e;
} unpacked;

// Orders doubles by their high word, but is 0 only for zero, and above HIGH_INFINITY only for a NaN.
HELPER int size_key(words a)
{
    return (a.hi & ~SIGN_BIT) | (a.lo != 0);
}

HELPER unpacked unpack(words a)
{
    uint hi = a.hi & ~SIGN_BIT;
    int e = maximum(hi >> HIGH_FRACTION_BITS, 1);
    return (unpacked){{a.lo, hi - (e - 1) * HIGH_ONE}, e};
}

HELPER unpacked normalise(unpacked u)
{
    int n = 52 - top_bit(u.m);
    return (unpacked){shift_left(u.m, n), u.e - n};
}

// v 2^(e + 1 - BIAS - 62), rounded to nearest, for v in [2^62, 2^63) and e >= 0, or for any smaller v and e = 0. The
// leading bit of v adds 1 to the exponent's field, and a carry out of the rounding adds another.
HELPER uint2 round_and_pack(uint sign, int e, words v, bool is_invalid)
{
    words r = add(v, (words){0x1ff + (v.lo >> 10 & 1), 0});
    words finite = {funnel_right(r.hi, r.lo, 10), (r.hi >> 10) + (uint)e * HIGH_ONE};
    words size =
        pick_words(e >= 2 * BIAS, (words){0, pick(is_invalid, HIGH_INFINITY + HIGH_ONE / 2, HIGH_INFINITY)}, finite);
    return (uint2){size.lo, size.hi | sign};
}

// The same for v in [2^62, 2^64) and any e. For a NaN, e must be FAR.
HELPER uint2 scale_and_pack(uint sign, int e, words v, bool is_invalid)
{
    int kept = maximum(e + (int)(v.hi >> 31), 0);
    return round_and_pack(sign, kept, shift_right_sticky(v, minimum(kept - e, 63)), is_invalid);
}

// Products and quotients work in digits of 14 bits, so that a word has room for the sum of four products of two.
enum { DIGIT = 14, BASE = 1 << DIGIT, DIGIT_MASK = BASE - 1 };

HELPER uint digit_of(words m, int i)
{
    return (i < 3 ? funnel_right(m.hi, m.lo, i * DIGIT) & DIGIT_MASK : m.hi >> (3 * DIGIT - 32));
}
