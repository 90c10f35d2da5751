// x^y = e^t, with t = y log x. An absolute error in t is a relative error of the result, and |t| <= 104 wherever that
// is neither zero nor infinite as a float. With u = 2^-53, t is within 10 u of itself, so the result is within 2^-42.9.
#include "exp.coef.h"
#include "ties.h"

// e^r for |r| <= 0.347, within 25 u^2: 22! e^r = (...((r + 22) r + 22 * 21) r + ...) r + 22!, and every such factor is
// a double.
HELPER pair accurate_exp(pair r)
{
    pair sum = {1, 0};
    double factor = 1;
    for (int k = 22; ROLLED(k > 0); k--) {
        factor *= k;
        sum = accurate_add(times(sum, r), (pair){factor, 0});
    }
    return times(sum, over(1, factor));
}

// In units of u^2, log2 m is within 21, the sum with e within 24, and its product with y within 32. Times 104, and with
// the exponential's own error, that makes 2^-94.2. So an exact tie is known for one by a tolerance of 2^-93, and only a
// result within 2^-92 of a tie can be rounded to the wrong side.
HELPER double accurate_power(double m, double e, pair y)
{
    pair log_m = scale_by(odd_series(over(m - 1, m + 1), 1, 21), 2);
    pair t = times(accurate_add(times(log_m, INV_LN2_PAIR), (pair){e, 0}), y);
    integer n = nearest_integer(t.hi);
    pair r = times(two_sum(t.hi - n.value, t.lo), LN2_PAIR);
    return stand_in(accurate_exp(r), 0x1p-93) * power_of_two(n.n);
}

WIDE double wide_power(double m, double e, double y, bool is_root, int digits)
{
    double log_x = wide_log(m, e), power = wide_exp(clamped(is_root ? quotient(log_x, y) : log_x * y, -105.0, 105.0));
    bool is_open = is_near_tie(power, digits) & (power < 0x1p128);
    if (RARELY(is_open))
        power = pick(is_open, accurate_power(m, e, is_root ? over(1, y) : (pair){y, 0}), power);
    return power;
}
