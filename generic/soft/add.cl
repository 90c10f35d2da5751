// Sums. The smaller term is shifted to the exponent of the larger, with nine more bits, of which the last is sticky. It
// loses any only if the exponents differ by ten or more, and then the sum has no more than one bit to move up.
#include "binary64.h"

EXPORT uint2 __clc_soft_OpFAdd(OPERAND(a), OPERAND(b))
{
    bool swaps = (int)((a_hi & ~SIGN_BIT) - (a_lo < b_lo)) < (int)(b_hi & ~SIGN_BIT);
    words large = pick_words(swaps, WORDS_OF(b), WORDS_OF(a));
    unpacked x = unpack(large), y = unpack(pick_words(swaps, WORDS_OF(a), WORDS_OF(b)));
    words aligned = shift_right_sticky(shift_left(y.m, 9), minimum(x.e - y.e, 63));
    words sum = add(shift_left(x.m, 9), negate_by(aligned, sign_mask(a_hi ^ b_hi)));

    // A sum of zero is -0 only if both terms are. With an infinite term it means that the other is its opposite.
    bool is_zero = (sum.lo | sum.hi) == 0;
    int n = minimum(62 - top_bit(sum), x.e), e = pick(x.e > 2 * BIAS, FAR, pick(is_zero, 0, x.e - n));
    bool is_invalid = (size_key(large) | is_zero) > HIGH_INFINITY;
    return round_and_pack(pick(is_zero, a_hi & b_hi, large.hi) & SIGN_BIT, e, shift_left(sum, n), is_invalid);
}

EXPORT uint2 __clc_soft_OpFSub(OPERAND(a), OPERAND(b))
{
    return __clc_soft_OpFAdd(a_lo, a_hi, b_lo, b_hi ^ SIGN_BIT);
}

EXPORT uint2 __clc_soft_OpFNegate(OPERAND(a))
{
    return (uint2){a_lo, a_hi ^ SIGN_BIT};
}
