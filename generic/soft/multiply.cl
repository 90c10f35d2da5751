// Products, and fma. Only the smaller factor is normalised: if both are subnormal, all that counts of their product is
// that it is not zero.
#include "binary64.h"

// The sum of digits[k] 2^(14 k), which is in [2^104, 2^106), times 2^(e - BIAS - 104).
typedef struct {
    uint digits[7];
    int e;
    int large, small; // the factors' keys
} product;

HELPER product multiply(words a, words b)
{
    bool swaps = size_key(a) < size_key(b);
    unpacked x = unpack(pick_words(swaps, b, a)), y = normalise(unpack(pick_words(swaps, a, b)));
    product p = {{0}, x.e + y.e - BIAS, maximum(size_key(a), size_key(b)), minimum(size_key(a), size_key(b))};
    FOR_LANES (i, 4)
        FOR_LANES (j, 4)
            p.digits[i + j] += digit_of(x.m, i) * digit_of(y.m, j);
    FOR_LANES (k, 6) {
        p.digits[k + 1] += p.digits[k] >> DIGIT;
        p.digits[k] &= DIGIT_MASK;
    }
    p.e = pick(p.small == 0, -FAR, p.e);
    return p;
}

HELPER bool is_invalid_product(product p)
{
    return (p.large | (p.small == 0)) > HIGH_INFINITY;
}

EXPORT uint2 __clc_soft_OpFMul(OPERAND(a), OPERAND(b))
{
    product p = multiply(WORDS_OF(a), WORDS_OF(b));
    const uint *d = p.digits;
    words v = {d[5] << 28 | d[4] << 14 | d[3] | ((d[2] | d[1] | d[0]) != 0), d[6] << 10 | d[5] >> 4};
    return scale_and_pack((a_hi ^ b_hi) & SIGN_BIT, pick(p.large >= HIGH_INFINITY, FAR, p.e - 1), v, is_invalid_product(p));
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
    product p = multiply(WORDS_OF(a), WORDS_OF(b));
    unpacked z = unpack(WORDS_OF(c));
    const uint *d = p.digits;
    four_words first = {{d[0] << 19, d[0] >> 13 | d[1] << 1 | d[2] << 15 | d[3] << 29},
                        {d[3] >> 3 | d[4] << 11 | d[5] << 25, d[5] >> 7 | d[6] << 7}};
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
    bool is_huge = p.large >= HIGH_INFINITY, has_huge = key >= HIGH_INFINITY;
    bool is_invalid = is_invalid_product(p) | (key > HIGH_INFINITY) | (is_huge & has_huge & ((int)(sign ^ c_hi) < 0));
    uint finite_sign = pick(is_zero, sign & c_hi, pick(swaps, c_hi, sign) ^ flips);
    return scale_and_pack(pick(is_huge, sign, pick(has_huge, c_hi, finite_sign)) & SIGN_BIT,
                          pick(is_huge | has_huge, FAR, pick(is_zero, -FAR, e + top - 124)), upper_half(sum, 126 - top),
                          is_invalid);
}
