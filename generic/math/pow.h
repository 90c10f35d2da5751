// What pow and its kin share: |x|^y = e^(y log |x|), and the special cases.
#pragma once

#include "exp.h"
#include "log.h"

// |log |x|| >= 2^-P unless |x| = 1, so from |y| = 2^(P + 12) on |y log |x|| >= 2^12, which gives 0 or infinity.
// Clamping y there changes no result, and keeps the product finite.
HELPER real clamped_exponent(real y)
{
    real limit = power_of_two(PRECISION + 12);
    return clamped(y, -limit, limit);
}

// e^t, for a tight t of any magnitude.
HELPER real exp_of_product(pair t)
{
    // Where hi is out of range, lo could be large enough to bring it back.
    bool in_range = magnitude(t.hi) < EXP_ARG_MAX;
    real high = clamped(t.hi, -EXP_ARG_MAX, EXP_ARG_MAX);
    scaled_pair r = exp_reduce((pair){high, pick(in_range, t.lo, 0)}, high, true);
    return round_and_scale_near_one((scaled_pair){exp_reduced(r.m), r.e});
}

// log |x| as a pair. With fma it is nearly tight as it comes.
HELPER pair log_of_abs(real x)
{
    pair y = accurate_log(log_reduce(magnitude(x)));
    return CLC_LATENCY_BOUND && CLC_FMA ? y : renormalize(y);
}

// log x for a positive, normal x, as a pair whose low part is a few ULP.
HELPER pair log_of_normal(real x)
{
    scaled u = unpack_normal(x, SQRT_HALF);
    return accurate_log((scaled){u.m - 1, u.e});
}

// Whether x and e^t are both positive and normal.
HELPER bool is_normal_power(real x, pair t)
{
    return is_positive_normal(x) & (magnitude(t.hi) < EXP_NORMAL_MAX);
}

HELPER real normal_exp(pair t)
{
    scaled_pair r = exp_reduce(t, t.hi, true);
    return from_bits(to_bits(round_pair(exp_reduced(r.m))) + ((bits)r.e << FRACTION_BITS));
}

// n exactly. An int has 8 more bits than a float has digits, so there those go in a term of their own.
HELPER pair int_to_pair(int n)
{
    return BY_PRECISION(fast_two_sum(n & ~0xff, n & 0xff), ((pair){n, 0}));
}

// `power` for a finite, nonzero x, and otherwise the 0 or infinity that |x|^y is for y other than 0.
HELPER real power_or_limit(real x, bool y_negative, real power)
{
    return pick(is_finite_nonzero(x), power, pick(is_zero(x) == y_negative, INFINITE, 0));
}

// pow(x, y), from power = |x|^y for a finite, nonzero x.
HELPER real pow_special(real x, real y, real power)
{
    // Adding 2^(P - 1) rounds a smaller |y| to an integer, whose parity is the sum's last bit. Up to 2^P the parity is
    // the last bit of y itself, and beyond y is even.
    real a = magnitude(y);
    real offset = pick(a < INTEGER_THRESHOLD, INTEGER_THRESHOLD, 0);
    real sum = a + offset;
    bool y_is_integer = to_bits(sum - offset) == to_bits(a);
    bits odd_sign = pick(y_is_integer && a < 2 * INTEGER_THRESHOLD, to_bits(sum) << (WIDTH - 1), 0);

    real result = xor_sign(power_or_limit(x, is_negative(y), power), odd_sign & to_bits(x));
    bool invalid = is_nan(x) | is_nan(y) | (is_negative(x) && is_finite_nonzero(x) && !y_is_integer);
    return pick(is_zero(y) || to_bits(x) == ONE_BITS, 1, pick(invalid, NOT_A_NUMBER, result));
}

// powr(x, y) in the same way. It is e^(y log x) taken literally, so 0 * infinity in there is a NaN.
HELPER real powr_special(real x, real y, real power)
{
    bool invalid = (to_bits(x) > INFINITY_BITS && !is_zero(x)) | is_nan(y) | (is_zero(y) && !is_finite_nonzero(x)) |
                   (to_bits(x) == ONE_BITS && is_infinite(y));
    return pick(invalid, NOT_A_NUMBER, power_or_limit(x, is_negative(y), power));
}

// The sign bit of x^n: that of x if n is odd.
HELPER bits odd_sign(real x, int n)
{
    return (bits)n << (WIDTH - 1) & to_bits(x);
}

// From the power for a finite, nonzero x.
HELPER real pown_special(real x, int n, real power)
{
    real result = xor_sign(power_or_limit(x, n < 0, power), odd_sign(x, n));
    return pick(n == 0, 1, pick(is_nan(x), x, result));
}

HELPER real rootn_special(real x, int n, real root)
{
    real result = xor_sign(power_or_limit(x, n < 0, root), odd_sign(x, n));
    bool invalid = (n == 0) | is_nan(x) | (is_negative(x) & !is_zero(x) & ((n & 1) == 0));
    return pick(invalid, NOT_A_NUMBER, result);
}
