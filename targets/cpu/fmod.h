// With a division, a fused product and subnormals, a short quotient needs no unpacking. All else is in the loop,
// which CPU runtimes skip when no lane enters it.
#include "generic/math/fmod.h"

#define SHORT_QUOTIENT (INTEGRAL / 4)

// |x| = quotient * |y| + rest, where |rest| is below |y| and may be a little above half of it.
HELPER division divide_to_nearest(real x, real y)
{
    real a = magnitude(x), b = magnitude(y), q = a / b;
    bits quotient = 0;
    while (RARELY(q >= SHORT_QUOTIENT)) {
        // Takes an even multiple of b off the top of a. An infinite a or a zero b ends the loop with a NaN.
        scaled u = unpack(a), v = unpack(b);
        division d = next_digit((division){u.m, v.m, 0, 0}, reciprocal(v.m), DIGIT_BITS);
        bool over = d.rest < 0, busy = q >= SHORT_QUOTIENT;
        real rest = scale_far(pick(over, d.rest + v.m, d.rest), u.e - DIGIT_BITS);
        quotient += pick(busy, (d.quotient - over) << least(u.e - v.e - DIGIT_BITS, 8), 0);
        a = pick(busy, pick(is_finite(a) && !is_zero(b), rest, NOT_A_NUMBER), a);
        q = a / b;
    }

    // Beside an infinite b, n is 0 and must not meet the infinity.
    integer n = nearest(q);
    return (division){residual(n.value, capped(b, from_bits(INFINITY_BITS - 1)), a), b, 0, quotient + n.n};
}

EXPORT real __clc_fmod(real x, real y)
{
    division d = divide_to_nearest(x, y);
    return flip(pick(d.rest < 0, d.rest + d.divisor, d.rest), sign_of(x));
}

EXPORT real __clc_remquo(real x, real y, private int *quotient)
{
    // A true tie has gone to the even quotient. One that only the rounding of the division made is undone here.
    division d = divide_to_nearest(x, y);
    bool beyond = magnitude(d.rest + d.rest) > d.divisor;
    *quotient = reported_quotient(x, y, d.quotient + pick(beyond, pick(d.rest < 0, -1, 1), 0));
    return flip(pick(beyond, d.rest - flip(d.divisor, sign_of(d.rest)), d.rest), sign_of(x));
}

EXPORT real __clc_remainder(real x, real y)
{
    int quotient;
    return __clc_remquo(x, y, &quotient);
}
