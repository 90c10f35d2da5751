#include "pow.h"

// |x|^y, |x|^n and |x|^(1/n), for an ordinary x.
REPLACEABLE real real_power(real x, real y)
{
    return exp_of_product(multiply(log_of_size(x), tame_exponent(y)));
}

REPLACEABLE real integer_power(real x, int n)
{
    return exp_of_product(multiply(log_of_size(x), int_as_pair(n)));
}

REPLACEABLE real integer_root(real x, int n)
{
    return exp_of_product(divide(log_of_size(x), int_as_pair(n)));
}

BUILTIN real __clc_pow(real x, real y)
{
    return pow_special(x, y, real_power(x, y));
}

BUILTIN real __clc_powr(real x, real y)
{
    return powr_special(x, y, real_power(x, y));
}

// The sign of x to an integer power.
HELPER bits odd_sign(real x, int n)
{
    return (bits)n << (WIDTH - 1) & to_bits(x);
}

BUILTIN real __clc_pown(real x, int n)
{
    real result = flip(power_or_limit(x, n < 0, integer_power(x, n)), odd_sign(x, n));
    return pick(n == 0, 1, pick(is_nan(x), x, result));
}

BUILTIN real __clc_rootn(real x, int n)
{
    real result = flip(power_or_limit(x, n < 0, integer_root(x, n)), odd_sign(x, n));
    bool invalid = (n == 0) | is_nan(x) | (is_negative(x) & !is_zero(x) & ((n & 1) == 0));
    return pick(invalid, NOT_A_NUMBER, result);
}
