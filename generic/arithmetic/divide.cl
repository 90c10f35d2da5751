// Correctly rounded division, for strict arithmetic and for a profile that asks for it. The significands' quotient is
// refined by Newton's step, decided by exact remainders, and then scaled and rounded once.
#include <clc/exponent.h>
#include <clc/stored.h>

// a / b rounded, for a and b in [1, 2), with a low part that has the sign of what remains.
HELPER pair nearest_quotient(real a, real b)
{
    // The estimate is within 4 ULP. After the step q is a neighbour of a / b, so r = a - q b is exact.
    real inverse = reciprocal(b), q = a * inverse;
    q = madd(residual(q, b, a), inverse, q);
    real r = residual(q, b, a);

    // Of the two neighbours the nearer has the smaller remainder; a quotient is never half way. That remainder is under
    // b / 2 < 1 ULP of q, so a quarter of it does not round q away.
    real other = from_bits(to_bits(q) + pick(is_negative(r), -1, 1)), other_r = residual(other, b, a);
    bool is_nearer = magnitude(other_r) < magnitude(r);
    return (pair){pick(is_nearer, other, q), 0.25 * pick(is_nearer, other_r, r)};
}

HELPER real divide_rounding_once(real x, real y)
{
    scaled a = unpack(x), b = unpack(y);
    bits finite = to_bits(scale_rounding_once(nearest_quotient(a.m, b.m), a.e - b.e));
    bool gives_infinity = is_infinite(x) | is_zero(y), gives_zero = is_zero(x) | is_infinite(y);
    bits quotient = pick(gives_infinity, INFINITY_BITS, pick(gives_zero, 0, finite)) | (sign_bit(x) ^ sign_bit(y));
    return pick(is_nan(x) | is_nan(y) | (gives_infinity & gives_zero), NOT_A_NUMBER, from_bits(quotient));
}

// Float has over twice half's digits, so rounding the quotient twice is harmless.
EXPORT stored __clc_OpFDiv(stored x, stored y)
{
#if CLC_HALF
    return to_half(divide_rounding_once(from_half(x), from_half(y)));
#else
    return divide_rounding_once(x, y);
#endif
}
