// The correctly rounded quotient of any operands. The significands' quotient is refined by Newton's step, decided by
// exact remainders, and then scaled and rounded once.
#pragma once

#include <clc/flushing.h>
#include <clc/nearest.h>

HELPER real divide_rounding_once(real x, real y)
{
    scaled a = unpack(x), b = unpack(y);
    bits finite = to_bits(scale_rounding_once(nearest_quotient(a.m, b.m), a.e - b.e));
    bool gives_infinity = is_infinite(x) | is_zero(y), gives_zero = is_zero(x) | is_infinite(y);
    bits quotient = pick(gives_infinity, INFINITY_BITS, pick(gives_zero, 0, finite)) | (sign_bit(x) ^ sign_bit(y));
    return pick(is_nan(x) | is_nan(y) | (gives_infinity & gives_zero), NOT_A_NUMBER, from_bits(quotient));
}

#if CLC_FLOAT

// No operand is subnormal, and the result is flushed.
HELPER float flushed_quotient(float a, float b)
{
    bool gives_infinity = is_infinite(a) | is_zero(b), gives_zero = is_zero(a) | is_infinite(b);
    int n = pick(gives_infinity, 512, pick(gives_zero, -512, exponent_of(a) - exponent_of(b)));
    float y = scale_flushing(nearest_quotient(significand(a), significand(b)).hi, n);
    return pick(is_nan(a) | is_nan(b) | (gives_infinity & gives_zero), NOT_A_NUMBER,
                xor_sign(y, sign_bit(a) ^ sign_bit(b)));
}

#endif
