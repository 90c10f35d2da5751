// Quotients and roots, as four signed digits of base B = 2^14. Floats estimate each digit from the remainder, which is
// kept exactly, as columns with no carry between them. Only the leading column of a step needs more than a word, and
// its true value is small, so it may wrap. The last digit is within 0.76, so the remainder's sign settles the rest.
#include "binary64.h"
#include <clc/seed.h>

// The estimate, cut off. It has 22 good bits, so this is within 1.01.
HELPER int any_digit(int remainder, float factor)
{
    return (int)((float)remainder * factor);
}

HELPER int last_digit(int remainder, float factor)
{
    return (any_digit(remainder, 4 * factor) + 2) >> 2;
}

// The digits' sum, rounded down by the remainder r2 B^2 + r1 B + r0, times 2^7, with a sticky bit.
HELPER words gather(const int *digits, int r2, int r1, int r0)
{
    r1 += r0 >> DIGIT;
    r2 += r1 >> DIGIT;
    int low = digits[2] * BASE + digits[3] - (r2 < 0);
    uint high = digits[0] * BASE + digits[1] + (low >> 2 * DIGIT);
    return (words){(uint)low << 7 | ((r2 | ((r1 | r0) & DIGIT_MASK)) != 0), high << 3 | (low >> 25 & 7)};
}

EXPORT uint2 __clc_soft_OpFDiv(OPERAND(a), OPERAND(b))
{
    unpacked x = normalise(unpack(WORDS_OF(a))), y = normalise(unpack(WORDS_OF(b)));
    int r2 = funnel_right(x.m.hi, x.m.lo, 2 * DIGIT), r1 = digit_of(x.m, 1), r0 = digit_of(x.m, 0);
    // The leading bit keeps the estimates in range even for a zero.
    int y2 = funnel_right(y.m.hi | HIGH_ONE, y.m.lo, 2 * DIGIT), y1 = digit_of(y.m, 1), y0 = digit_of(y.m, 0);

    // Newton's steps take the error from 5.1% to 2^-8, 2^-17 and the roundings. The builtins' own reciprocal may be the
    // device's.
    float divisor = (float)y2, inverse = reciprocal_seed(divisor);
    FOR_LANES (step, 3)
        inverse += inverse * (1 - divisor * inverse);

    int q[4];
    FOR_LANES (i, 4) {
        int top = r2 + (r1 >> DIGIT);
        q[i] = i < 3 ? any_digit(top, inverse * BASE) : last_digit(top, inverse * BASE);
        r2 = (uint)r2 * BASE + r1 - (uint)q[i] * y2;
        r1 = r0 - q[i] * y1;
        r0 = -q[i] * y0;
    }

    int above = size_key(WORDS_OF(a)), below = size_key(WORDS_OF(b));
    bool is_huge = (above >= HIGH_INFINITY) | (below == 0), vanishes = (above == 0) | (below >= HIGH_INFINITY);
    bool is_invalid = (is_huge & vanishes) | (maximum(above, below) > HIGH_INFINITY);
    int e = pick(is_huge | is_invalid, FAR, pick(vanishes, -FAR, x.e - y.e + BIAS - 2));
    return scale_and_pack((a_hi ^ b_hi) & SIGN_BIT, e, gather(q, r2, r1, r0), is_invalid);
}

// With an even exponent the significand is x0 + x1 / B + x2 / B^2 in [2^26, 2^28). Its root is s = d0 + d1 / B + ...,
// and the square of that has the columns d0^2, 2 d0 d1, 2 d0 d2 + d1^2, and so on. Each digit is the remainder over 2
// s.
EXPORT uint2 __clc_soft_sqrt(OPERAND(a))
{
    unpacked x = normalise(unpack(WORDS_OF(a)));
    words m = shift_left((words){x.m.lo, x.m.hi | HIGH_ONE}, ~x.e & 1);
    int x0 = funnel_right(m.hi, m.lo, 26), x1 = m.lo >> 12 & DIGIT_MASK, x2 = m.lo << 2 & DIGIT_MASK;
    float square = (float)x0, inverse = rsqrt_seed(square);
    FOR_LANES (step, 3)
        inverse += inverse * (0.5 - 0.5 * square * inverse * inverse);

    int d[4] = {(int)(square * inverse + 0.5)};
    int r = (x0 - d[0] * d[0]) * BASE + x1;
    d[1] = any_digit(r, 0.5 * inverse);
    r = (r - 2 * d[0] * d[1]) * BASE + x2 - d[1] * d[1];
    d[2] = any_digit(r, 0.5 * inverse);
    r = (r - 2 * d[0] * d[2]) * BASE - 2 * d[1] * d[2];
    d[3] = last_digit(r - (d[2] * d[2] >> DIGIT), 0.5 * inverse);
    r = (r - 2 * d[0] * d[3]) * BASE - 2 * d[1] * d[3] - d[2] * d[2];
    words v = gather(d, r, -2 * d[2] * d[3], -d[3] * d[3]);

    int key = size_key(WORDS_OF(a));
    bool is_invalid = (key > HIGH_INFINITY) | (((int)a_hi < 0) & (key != 0));
    int e = pick(is_invalid | (key == HIGH_INFINITY), FAR, pick(key == 0, 0, (x.e + BIAS - 2) >> 1));
    return round_and_pack(a_hi & SIGN_BIT, e, pick_words(key == 0, (words){0, 0}, v), is_invalid);
}
