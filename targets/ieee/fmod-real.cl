// Exact remainders: x - n y by one fma, with n the integer nearest to the device's x / y. A long quotient is first cut
// down in a loop, which CPU runtimes skip when no lane enters it.
#include "generic/math/fmod.h"

// 2^(P - 3). Below it the rounded quotient is within 1/16 of the exact one, and in range for nearest_integer().
#define SHORT_QUOTIENT (INTEGER_THRESHOLD / 4)

// |x| = quotient * |y| + rest, where |rest| <= (1/2 + 1/16) |y|.
HELPER division divide_to_nearest(real x, real y)
{
    real a = magnitude(x), b = magnitude(y), q = a / b;
    bits quotient = 0;
    while (RARELY(q >= SHORT_QUOTIENT)) {
        // Takes one digit times b * 2^k off a, with k = u.e - v.e - DIGIT_BITS >= 1: an even multiple, so ties keep
        // their parity. Only 7 bits of the quotient are reported, so k may stop at 8. An infinite a or a zero b ends
        // the loop with a NaN.
        scaled u = unpack(a), v = unpack(b);
        division d = next_digit((division){u.m, v.m, 0, 0}, reciprocal(v.m), DIGIT_BITS);
        bool over = d.rest < 0, busy = q >= SHORT_QUOTIENT;
        real rest = scale_any(pick(over, d.rest + v.m, d.rest), u.e - DIGIT_BITS);
        quotient += pick(busy, (d.quotient - over) << minimum(u.e - v.e - DIGIT_BITS, 8), 0);
        a = pick(busy, pick(is_finite(a) && !is_zero(b), rest, NOT_A_NUMBER), a);
        q = a / b;
    }

    // The largest finite number stands in for an infinite b, since n is then 0 and 0 * infinity is a NaN.
    integer n = nearest_integer(q);
    return (division){residual(n.value, clamped_abs(b, from_bits(INFINITY_BITS - 1)), a), b, 0, quotient + n.n};
}

EXPORT real __clc_fmod(real x, real y)
{
    division d = divide_to_nearest(x, y);
    return xor_sign(pick(d.rest < 0, d.rest + d.divisor, d.rest), sign_bit(x));
}

EXPORT real __clc_remquo(real x, real y, private int *quotient)
{
    // A true tie has gone to the even quotient. One that only the rounding of the division made is undone here.
    division d = divide_to_nearest(x, y);
    bool beyond = magnitude(d.rest + d.rest) > d.divisor;
    *quotient = reported_quotient(x, y, d.quotient + pick(beyond, pick(d.rest < 0, -1, 1), 0));
    return xor_sign(pick(beyond, d.rest - xor_sign(d.divisor, sign_bit(d.rest)), d.rest), sign_bit(x));
}

EXPORT real __clc_remainder(real x, real y)
{
    int quotient;
    return __clc_remquo(x, y, &quotient);
}
