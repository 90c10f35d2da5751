// Correctly rounded division, for strict arithmetic and for a profile that asks for it. The significands' quotient is
// refined by Newton's step, decided by exact remainders, and then scaled and rounded once.
#include <clc/nearest.h>
#include <clc/stored.h>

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
