// Correctly rounded quotients and roots near 1: one instruction where the device has it, and software with the same
// result elsewhere. The software counts in last bits, as integers. A residual is small, so arithmetic modulo 2^WIDTH
// finds it exactly, although its terms overflow.
#pragma once

#include <clc/exponent.h>

// Whether a formula is worth building on these. Only a target that assumes nothing of its device has to: that is the
// one whose bits `ieee` gives. Any other that lacks the instructions has faster estimates.
#define BY_NEAREST_STEPS ((CLC_EXACT_DIVISION && CLC_EXACT_SQRT) || !(CLC_FMA || CLC_FLUSH_ON_REQUEST))

// x 2^(P - 1), for x in [1, 2]. Just outside that range it is off by no more last bits than x is outside.
HELPER bits in_last_bits(real x)
{
    return to_bits(x) - ONE_BITS + IMPLICIT_BIT;
}

HELPER real from_last_bits(bits n)
{
    return from_bits(n - IMPLICIT_BIT + ONE_BITS);
}

// An integer n with -2^-10 < t - n < 1 + 2^-10, for t = rest * slope / 2^(P - 1), |t| < 16 and a slope of at most 1.
// The shift by 8 brings |rest| < 2^(P + 5) into the range of to_real().
HELPER sbits steps_below(sbits rest, real slope)
{
    return nearest_integer(madd(to_real(rest >> 8), slope * power_of_two(8 - FRACTION_BITS), -0.5)).n;
}

// sqrt m for m in [1, 4), from y = 1 / sqrt m within 6 ULP. In last bits, with N = m 2^(2P - 2) and an estimate s,
// sqrt N = s + (N - s^2) / (2 s) + .... An s next below the root goes up if N > (s + 1/2)^2, that is N - s^2 > s.
HELPER real root_from_estimate(real m, real y)
{
    bits square = ((to_bits(m) & FRACTION_MASK) | IMPLICIT_BIT) << (FRACTION_BITS + exponent_of(m));
    bits s = in_last_bits(m * y);
    s += steps_below(square - s * s, 0.5 * y);
    return from_last_bits(s + ((sbits)(square - s * s) > (sbits)s));
}

// a / b rounded, for a >= 0 and b > 0 far from the ends of the range,
// with a low part that has the sign of what remains.
HELPER pair nearest_quotient(real a, real b)
{
    // The estimate is within 4 ULP. After the step q is a neighbour of a / b, so r = a - q b is exact.
    real inverse = reciprocal(b), q = a * inverse;
    q = madd(residual(q, b, a), inverse, q);
    real r = residual(q, b, a);

    // Of the two neighbours the nearer has the smaller remainder; a quotient is never half way. For a and b in [1, 2)
    // that remainder is under b / 2 < 1 ULP of q, so a quarter of it does not round q away.
    real other = from_bits(to_bits(q) + pick(is_negative(r), -1, 1)), other_r = residual(other, b, a);
    bool is_nearer = magnitude(other_r) < magnitude(r);
    return (pair){pick(is_nearer, other, q), 0.25 * pick(is_nearer, other_r, r)};
}

// sqrt x, for a normal x > 0.
PRIMITIVE real nearest_root(real x);

// 1 / x, for a normal x > 0 whose reciprocal is normal.
PRIMITIVE real nearest_reciprocal(real x);
