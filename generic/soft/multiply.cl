// Products, and fma. Only the smaller factor is normalised: if both are subnormal, all that counts of their product is
// that it is not zero.
#include "binary64.h"

// The product of x and y, which is in [2^104, 2^106), times 2^(e - BIAS - 104). For a factor of zero e is -FAR, and
// for one that is not finite it is FAR.
typedef struct {
    words x, y;
    int e, is_invalid;
} factors;

HELPER factors any_factors(words a, words b)
{
    bool swaps = size_key(a) < size_key(b);
    unpacked x = unpack(pick_words(swaps, b, a)), y = normalise(unpack(pick_words(swaps, a, b)));
    int large = maximum(size_key(a), size_key(b)), small = minimum(size_key(a), size_key(b));
    int e = pick(large >= HIGH_INFINITY, FAR, pick(small == 0, -FAR, x.e + y.e - BIAS));
    return (factors){x.m, y.m, e, (large | (small == 0)) > HIGH_INFINITY};
}

// The product is the sum of of[k] 2^(14 k). The three lowest have passed on their carries, but still have them.
typedef struct {
    uint of[7];
} columns;

HELPER columns multiply(factors f)
{
    columns c = {{0}};
    FOR_LANES (i, 4)
        FOR_LANES (j, 4)
            c.of[i + j] += digit_of(f.x, i) * digit_of(f.y, j);
    FOR_LANES (k, 3)
        c.of[k + 1] += c.of[k] >> DIGIT;
    return c;
}

// From bit 42 on.
HELPER words upper_bits(columns c)
{
    uint carried = c.of[5] + ((c.of[4] + (c.of[3] >> DIGIT)) >> DIGIT);
    return (words){c.of[3] + (c.of[4] << 14) + (c.of[5] << 28), (c.of[6] << 10) + (carried >> 4)};
}

EXPORT uint2 __clc_soft_OpFMul(OPERAND(a), OPERAND(b))
{
    factors f = any_factors(WORDS_OF(a), WORDS_OF(b));
    columns c = multiply(f);
    words v = upper_bits(c);
    v.lo |= ((c.of[0] | c.of[1] | c.of[2]) & DIGIT_MASK) != 0;
    return scale_and_pack((a_hi ^ b_hi) & SIGN_BIT, f.e - 1, v, f.is_invalid);
}

typedef struct {
    words lo, hi;
} four_words;

HELPER four_words pick_four(bool condition, four_words a, four_words b)
{
    return (four_words){pick_words(condition, a.lo, b.lo), pick_words(condition, a.hi, b.hi)};
}

HELPER bool is_nonzero(words a)
{
    return (a.lo | a.hi) != 0;
}

// a + b, or a - b if `mask` is all ones.
HELPER four_words add_or_subtract(four_words a, four_words b, uint mask)
{
    words lo = add(a.lo, negate_by(b.lo, mask));
    bool carries = is_below(pick_words(mask != 0, a.lo, lo), b.lo);
    return (four_words){lo, add(a.hi, negate_by(add(b.hi, (words){carries, 0}), mask))};
}

// For n below 128.
HELPER four_words shift_right_sticky(four_words a, uint n)
{
    bool is_lost = (n >= 64) & is_nonzero(a.lo);
    a = pick_four(n >= 64, (four_words){a.hi, {0, 0}}, a);
    words lo = shift_right_sticky(a.lo, n & 63), moved = shift_left(shift_left(a.hi, 1), ~n & 63);
    return (four_words){{lo.lo | moved.lo | is_lost, lo.hi | moved.hi}, shift_right(a.hi, n & 63)};
}

// The upper half of a 2^n, with the rest as its sticky bit.
HELPER words upper_half(four_words a, uint n)
{
    a = pick_four(n >= 64, (four_words){{0, 0}, a.lo}, a);
    words hi = shift_left(a.hi, n & 63), moved = shift_right_sticky(shift_right_sticky(a.lo, 1), ~n & 63);
    return (words){hi.lo | moved.lo, hi.hi | moved.hi};
}

// Both terms get their leading bit at or just above bit 123. The product then has 19 zeros below it and c has 71, so a
// term loses bits in its shift only if the sum cannot cancel.
EXPORT uint2 __clc_soft_fma(OPERAND(a), OPERAND(b), OPERAND(c))
{
    factors p = any_factors(WORDS_OF(a), WORDS_OF(b));
    unpacked z = unpack(WORDS_OF(c));
    columns c = multiply(p);
    words v = upper_bits(c);
    uint below = (c.of[0] & DIGIT_MASK) >> 13 | (c.of[1] & DIGIT_MASK) << 1 | (c.of[2] & DIGIT_MASK) << 15;
    four_words first = {{c.of[0] << 19, below | v.lo << 29}, shift_right(v, 3)};
    four_words second = {{0, 0}, shift_left(z.m, 7)};
    bool swaps = p.e < z.e;
    int e = maximum(p.e, z.e);
    uint sign = a_hi ^ b_hi;
    four_words aligned = shift_right_sticky(pick_four(swaps, first, second), minimum(e - minimum(p.e, z.e), 127));
    four_words sum = add_or_subtract(pick_four(swaps, second, first), aligned, sign_mask(sign ^ c_hi));
    uint flips = sign_mask(sum.hi.hi);
    sum = add_or_subtract((four_words){0}, sum, flips);

    bool is_high = is_nonzero(sum.hi), is_zero = !is_high & !is_nonzero(sum.lo);
    int top = top_bit(pick_words(is_high, sum.hi, sum.lo)) + pick(is_high, 64, 0), key = size_key(WORDS_OF(c));
    bool is_huge = p.e == FAR, has_huge = key >= HIGH_INFINITY;
    bool is_invalid = p.is_invalid | (key > HIGH_INFINITY) | (is_huge & has_huge & ((int)(sign ^ c_hi) < 0));
    uint finite_sign = pick(is_zero, sign & c_hi, pick(swaps, c_hi, sign) ^ flips);
    return scale_and_pack(pick(is_huge, sign, pick(has_huge, c_hi, finite_sign)) & SIGN_BIT,
                          pick(is_huge | has_huge, FAR, pick(is_zero, -FAR, e + top - 124)), upper_half(sum, 126 - top),
                          is_invalid);
}
