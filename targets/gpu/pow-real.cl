// |x|^y = e^t, with t = y log |x| as a pair, by the steps of generic/math/log.h and exp.h. Nothing is clamped: a rare
// path replaces the result where t is out of range, and where x is special.
#include "generic/math/pow.h"
#include "steps.h"

// log |x|, for a finite, nonzero x.
HELPER pair log_of_size(real x)
{
    unpacked u = around_one(clear_of_subnormals(fabs(x)), SQRT_HALF);
    return renormalize(add_multiple(accurate_log1p(u.m - 1), u.e, LN2_HI, LN2_LO));
}

// e^t, for |t| < EXP_ARG_MAX.
HELPER real exp_of(pair t)
{
    scaled_pair r = exp_reduce(t, t.hi, true);
    return times_power_of_two(round_pair(exp_reduced(r.m)), (int)r.e);
}

HELPER bool is_regular(real x, pair t)
{
    return (x > 0) & (x < INFINITE) & (fabs(t.hi) < EXP_ARG_MAX);
}

// |x|^y, where y is not 0, neither is a NaN, and `power` is e^t. Off the regular path it is 0 or infinity unless
// |x| = 1.
HELPER real any_power(real x, bool y_negative, pair t, real power)
{
    real a = fabs(x), limit = pick_high(a == 1, 1, pick_high((a < 1) == y_negative, INFINITE, 0));
    return pick(is_regular(a, t), power, limit);
}

HELPER real or_nan(bool invalid, real y)
{
    return pick_high(invalid, NOT_A_NUMBER, y);
}

BUILTIN real __clc_pow(real x, real y)
{
    pair t = multiply(log_of_size(x), y);
    real power = exp_of(t);
    if (RARELY(!is_regular(x, t))) {
        bool is_integer = rint(y) == y, is_odd = is_integer & (rint(0.5 * y) != 0.5 * y);
        bool invalid = (x != x) | (y != y) | ((x < 0) & (x > -INFINITE) & !is_integer);
        power = flipped(any_power(x, y < 0, t, power), pick(is_odd, high_word(x), 0));
        power = pick((y == 0) | (x == 1), 1, or_nan(invalid, power));
    }
    return power;
}

// powr is e^(y log x) taken literally, so 0 * infinity in there is a NaN.
BUILTIN real __clc_powr(real x, real y)
{
    pair t = multiply(log_of_size(x), y);
    real power = exp_of(t);
    if (RARELY(!is_regular(x, t)))
        power = or_nan(!(x >= 0) | !(fabs(y) > 0) | (x == 1), any_power(x, y < 0, t, power));
    return power;
}

BUILTIN real __clc_pown(real x, int n)
{
    pair size = log_of_size(x), t = WIDTH == 32 ? multiply(size, int_to_pair(n)) : multiply(size, (real)n);
    real power = exp_of(t);
    if (RARELY(!is_regular(fabs(x), t)))
        power = pick(n == 0, 1, or_nan(x != x, any_power(x, n < 0, t, power)));
    return flipped(power, (uint)n << 31 & high_word(x));
}

BUILTIN real __clc_rootn(real x, int n)
{
    pair size = log_of_size(x), divisor = int_to_pair(n);
    real inverse = near_reciprocal(divisor.hi), q = size.hi * inverse, rest = fma(-q, divisor.hi, size.hi) + size.lo;
    pair t = {q, BY_PRECISION(fma(-q, divisor.lo, rest), rest) * inverse};
    real power = exp_of(t);
    if (RARELY(!is_regular(x, t))) {
        bool invalid = (n == 0) | (x != x) | ((x < 0) & ((n & 1) == 0));
        power = or_nan(invalid, flipped(any_power(x, n < 0, t, power), (uint)n << 31 & high_word(x)));
    }
    return power;
}
