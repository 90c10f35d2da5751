// fmod, remainder and remquo by long division. Let |x| = u 2^j and |y| = v 2^k, with u and v in [1, 2). The rest starts
// as u. Each step moves it up by at most DIGIT_BITS of the j - k bits, and subtracts the nearest multiple of v,
// exactly.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   fmod, remquo, remainder: exact.
#include "fmod.h"

// For finite, nonzero x and y. If |x| < |y| / 4, the rest is only sure to be below half the divisor.
HELPER division long_division(real x, real y)
{
    scaled u = unpack(x), v = unpack(y);
    real inverse = reciprocal(v.m);
    sbits gap = pick(is_finite(x) && !is_zero(y), u.e - v.e, 0);
    sbits count = clamped(gap, 0, DIGIT_BITS), left = gap - count;
    division d = next_digit((division){u.m, v.m, v.e, 0}, inverse, count);
    while (RARELY(left > 0)) {
        count = clamped(left, 0, DIGIT_BITS);
        d = next_digit(d, inverse, count);
        left -= count;
    }

    // Digits are rounded to nearest, so the last may be 1 too large.
    // With j < k the quotient is 0, and the rest is u 2^(j - k).
    bool over = d.rest < 0;
    real rest = pick(gap < 0, u.m * power_of_two(maximum(gap, -2)), d.rest + pick(over, v.m, 0));
    return (division){rest, v.m, v.e, pick(gap < 0, 0, d.quotient - over)};
}

// The result for any x and y, from the one for finite, nonzero x and y with |x| not far below |y|.
HELPER real remainder_special(real x, real y, bool unchanged, real result)
{
    bool invalid = !is_finite(x) || is_zero(y) || is_nan(y);
    return pick(invalid, NOT_A_NUMBER,
                pick(unchanged || is_zero(x) || is_infinite(y), x, xor_sign(result, sign_bit(x))));
}

BUILTIN real __clc_fmod(real x, real y)
{
    division d = long_division(x, y);
    return remainder_special(x, y, abs_bits(x) < abs_bits(y), scale(magnitude(d.rest), d.e));
}

BUILTIN real __clc_remquo(real x, real y, private int *quotient)
{
    // The quotient goes up if 2 rest > divisor, or if they are equal and it is odd: adding its last bit to the bits of
    // 2 rest tests both. rest - divisor is then exact by Sterbenz's lemma.
    division d = long_division(x, y);
    bool up = (sbits)(abs_bits(d.rest + d.rest) + (d.quotient & 1)) > abs_bits(d.divisor);
    real rest = pick(up, d.rest - d.divisor, magnitude(d.rest));

    *quotient = reported_quotient(x, y, d.quotient + up);
    return remainder_special(x, y, abs_bits(x) < abs_bits(y) && !up, scale(rest, d.e));
}

BUILTIN real __clc_remainder(real x, real y)
{
    int quotient;
    return __clc_remquo(x, y, &quotient);
}
