// IEEE 754's sum and product, on a device that rounds to nearest but may flush subnormals, and whose compiler may fold
// x + 0 to x and x * 0 to 0.
#pragma once

#include <clc/dekker.h>
#include <clc/exponent.h>

// A sum that is zero is -0 only if both terms are negative.
HELPER real unfolded_sum(real a, real b)
{
    real sum = a + b;
    return pick(is_zero(sum), from_bits(sign_bit(a) & sign_bit(b)), sum);
}

// A product that is zero has the sign of its factors, or should be a NaN if one of them is not finite.
HELPER real unfolded_product(real a, real b)
{
    real product = a * b;
    real zero = pick(is_finite(a) & is_finite(b), from_bits(sign_bit(a) ^ sign_bit(b)), NOT_A_NUMBER);
    return pick(is_zero(product), zero, product);
}

// 0 < |x| <= 2^e. Subtracting 1 wraps zero to the top.
HELPER bool is_nonzero_up_to(real x, int e)
{
    return (bits)abs_bits(x) - 1 < to_bits(power_of_two(e));
}

// Terms above 2^(emin + P) are multiples of 2^emin, so their sum is zero or normal.
HELPER bool may_flush_sum(real a, real b)
{
    return is_nonzero_up_to(a, EXPONENT_MIN + PRECISION) | is_nonzero_up_to(b, EXPONENT_MIN + PRECISION);
}

// Factors above 2^(emin / 2) have a normal product.
HELPER bool may_flush_product(real a, real b)
{
    return is_nonzero_up_to(a, EXPONENT_MIN / 2) | is_nonzero_up_to(b, EXPONENT_MIN / 2);
}

// a + b, also with subnormals.
HELPER real any_sum(real a, real b)
{
    return pick(is_zero(a) & is_zero(b), from_bits(sign_bit(a) & sign_bit(b)), gradual_sum(a, b));
}

// a * b, also with subnormals: the exact product of the significands is scaled and rounded once.
HELPER real any_product(real a, real b)
{
    scaled u = unpack(a), v = unpack(b);
    real product = scale_rounding_once((pair){u.m * v.m, dekker_error(u.m, v.m, u.m * v.m)}, u.e + v.e);
    return pick(is_finite_nonzero(a) & is_finite_nonzero(b), xor_sign(product, sign_bit(a) ^ sign_bit(b)),
                unfolded_product(sign_or_special(a), sign_or_special(b)));
}

// a * b + c with both roundings, where nothing is subnormal. A device that keeps subnormals is trusted not to fold.
HELPER real unfused_mad(real a, real b, real c)
{
    return CLC_HAS_SUBNORMALS ? a * b + c : unfolded_sum(unfolded_product(a, b), c);
}
