// Pairs with an exponent of their own, for formulas whose steps could overflow, underflow or cancel. Each operation
// takes and gives a tight pair that is zero or not far from 1. Operands are finite.
#pragma once

#include <clc/exponent.h>
#include <clc/loose.h>

// Zero's exponent: below any other, even after a few products.
#define ZERO_EXPONENT (-32 * EXPONENT_BIAS)

HELPER scaled_pair extend(real x)
{
    scaled u = unpack(x);
    return (scaled_pair){{pick(is_zero(x), x, flip(u.m, sign_of(x))), 0}, pick(is_zero(x), ZERO_EXPONENT, u.e)};
}

// a's value in units of 2^e, for e >= a.e; nothing if that is too small to count.
HELPER pair aligned(scaled_pair a, whole e)
{
    return times(a.m, pick(a.e - e < -2 * PRECISION - 8, 0, power_of_two(a.e - e)));
}

HELPER scaled_pair negate(scaled_pair a)
{
    return (scaled_pair){negate(a.m), a.e};
}

HELPER scaled_pair add(scaled_pair a, scaled_pair b)
{
    whole e = greatest(a.e, b.e);
    pair sum = careful_add(aligned(a, e), aligned(b, e));
    whole shift = exponent_of(sum.hi);
    return (scaled_pair){times(sum, power_of_two(-shift)), pick(is_zero(sum.hi), ZERO_EXPONENT, e + shift)};
}

HELPER scaled_pair difference(real x, real y)
{
    return add(extend(x), negate(extend(y)));
}

HELPER scaled_pair multiply(scaled_pair a, scaled_pair b)
{
    return (scaled_pair){tighten(multiply(a.m, b.m)), a.e + b.e};
}

HELPER scaled_pair divide(scaled_pair a, scaled_pair b)
{
    return (scaled_pair){tighten(divide(a.m, b.m)), a.e - b.e};
}

HELPER real finish_far(scaled_pair a)
{
    return scale_far(rounded(a.m), a.e);
}
