// Pairs with an exponent of their own, for formulas whose steps could overflow, underflow or cancel. Each operation
// takes and gives a tight pair that is zero or not far from 1. Operands are finite.
#pragma once

#include <clc/exponent.h>
#include <clc/loose.h>

// Zero's exponent. A finite number's is within +-2 EXPONENT_BIAS, so this stays the least after a few products.
#define ZERO_EXPONENT (-32 * EXPONENT_BIAS)

HELPER scaled_pair to_scaled_pair(real x)
{
    scaled u = unpack(x);
    return (scaled_pair){{pick(is_zero(x), x, xor_sign(u.m, sign_bit(x))), 0}, pick(is_zero(x), ZERO_EXPONENT, u.e)};
}

// a / 2^e, for e >= a.e. Zero from 8 bits below the last of a pair's 2P, which keeps a.m.lo clear of the subnormals.
HELPER pair align_to(scaled_pair a, sbits e)
{
    return scale_by(a.m, pick(a.e - e < -2 * PRECISION - 8, 0, power_of_two(a.e - e)));
}

HELPER scaled_pair negate(scaled_pair a)
{
    return (scaled_pair){negate(a.m), a.e};
}

// The sum may cancel, so it is scaled back to [1, 2).
HELPER scaled_pair add(scaled_pair a, scaled_pair b)
{
    sbits e = maximum(a.e, b.e);
    pair sum = accurate_add(align_to(a, e), align_to(b, e));
    sbits shift = exponent_of(sum.hi);
    return (scaled_pair){scale_by(sum, power_of_two(-shift)), pick(is_zero(sum.hi), ZERO_EXPONENT, e + shift)};
}

// x - y, which cannot overflow.
HELPER scaled_pair scaled_difference(real x, real y)
{
    return add(to_scaled_pair(x), negate(to_scaled_pair(y)));
}

HELPER scaled_pair multiply(scaled_pair a, scaled_pair b)
{
    return (scaled_pair){renormalize(multiply(a.m, b.m)), a.e + b.e};
}

HELPER scaled_pair divide(scaled_pair a, scaled_pair b)
{
    return (scaled_pair){renormalize(divide(a.m, b.m)), a.e - b.e};
}

// round_and_scale() for any exponent.
HELPER real round_and_scale_any(scaled_pair a)
{
    return scale_any(round_pair(a.m), a.e);
}
