// asinh, acosh and atanh as logarithms. Their arguments are pairs, so the plain formulas do not cancel.
#include "log.h"

// From here on sqrt(a^2 +- 1) is a to twice our precision, and further on the square would overflow.
#define ROOT_IS_ARGUMENT power_of_two(PRECISION)

// log(a + sqrt(square)), where `square` is capped(a)^2 +- 1.
HELPER real log_of_sum_with_root(real a, pair square)
{
    bool large = a > ROOT_IS_ARGUMENT;
    pair u = tighten(add(square_root(square), a));
    return rounded(log_of_pair(choose(large, (pair){a, 0}, u), large));
}

BUILTIN real __clc_asinh(real x)
{
    real a = capped(x, ROOT_IS_ARGUMENT);
    real y = log_of_sum_with_root(magnitude(x), add(two_product(a, a), 1));
    return pick(!is_finite(x) || is_tiny(x), x, flip(y, sign_of(x)));
}

BUILTIN real __clc_acosh(real x)
{
    real a = capped(x, ROOT_IS_ARGUMENT);
    real y = log_of_sum_with_root(x, tighten(fast_add(two_product(a, a), -1)));
    return pick(is_positive(x) && x > 1, y,
                pick(to_bits(x) == ONE_BITS, 0, pick(to_bits(x) == INFINITY_BITS, x, NOT_A_NUMBER)));
}

BUILTIN real __clc_atanh(real x)
{
    real a = magnitude(x);
    real y = 0.5 * rounded(log_of_pair(divide(fast_two_sum(1, a), fast_two_sum(1, -a)), 0));
    y = pick(to_bits(a) < ONE_BITS, y, pick(to_bits(a) == ONE_BITS, INFINITE, NOT_A_NUMBER));
    return pick(is_tiny(x), x, flip(y, sign_of(x)));
}
