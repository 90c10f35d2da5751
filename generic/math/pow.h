// What pow and its kin share: |x|^y = e^(y log |x|), and the special cases.
#pragma once

#include "exp.h"
#include "log.h"

// y, or a smaller number that gives 0 or infinity just as surely for every x but 1.
HELPER real tame_exponent(real y)
{
    real limit = power_of_two(PRECISION + 12);
    return bound(y, -limit, limit);
}

HELPER real exp_of_product(pair t)
{
    // Where hi is out of range, lo could be large enough to bring it back.
    bool in_range = magnitude(t.hi) < EXP_ARG_MAX;
    real high = bound(t.hi, -EXP_ARG_MAX, EXP_ARG_MAX);
    scaled_pair r = exp_reduce((pair){high, pick(in_range, t.lo, 0)}, high);
    return finish((scaled_pair){exp_reduced(r.m), r.e});
}

HELPER pair log_of_size(real x)
{
    return tighten(log_precisely(log_reduce(magnitude(x))));
}

// An int has more digits than a float.
HELPER pair int_as_pair(int n)
{
    return BY_PRECISION(fast_two_sum(n & ~0xff, n & 0xff), ((pair){n, 0}));
}

// `size` for an ordinary x, and otherwise the 0 or infinity that |x|^y is for y other than 0.
HELPER real power_or_limit(real x, bool y_negative, real size)
{
    return pick(is_ordinary(x), size, pick(is_zero(x) == y_negative, INFINITE, 0));
}

// pow(x, y), from |x|^y for an ordinary x.
HELPER real pow_special(real x, real y, real size)
{
    // Adding INTEGRAL rounds |y| to an integer, whose parity is the sum's last bit.
    real a = magnitude(y);
    real offset = pick(a < INTEGRAL, INTEGRAL, 0);
    real sum = a + offset;
    bool whole_y = to_bits(sum - offset) == to_bits(a);
    bits odd_sign = pick(whole_y && a < 2 * INTEGRAL, to_bits(sum) << (WIDTH - 1), 0);

    real result = flip(power_or_limit(x, is_negative(y), size), odd_sign & to_bits(x));
    bool invalid = is_nan(x) | is_nan(y) | (is_negative(x) && is_ordinary(x) && !whole_y);
    return pick(is_zero(y) || to_bits(x) == ONE_BITS, 1, pick(invalid, NOT_A_NUMBER, result));
}

// powr(x, y) in the same way. It is e^(y log x) taken literally, so 0 * infinity in there is a NaN.
HELPER real powr_special(real x, real y, real size)
{
    bool invalid = (to_bits(x) > INFINITY_BITS && !is_zero(x)) | is_nan(y) | (is_zero(y) && !is_ordinary(x)) |
                   (to_bits(x) == ONE_BITS && is_infinite(y));
    return pick(invalid, NOT_A_NUMBER, power_or_limit(x, is_negative(y), size));
}
