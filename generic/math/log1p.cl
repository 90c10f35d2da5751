// log1p x = log(hi + lo), where the pair is 1 + x exactly. log.h takes the logarithm of a pair.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   log1p: float 0.78 ULP at 0x1.a81dbp-2, of all inputs; double 0.73 ULP at 0x1.a3605360d4364p-2, sampled.
#include "log.h"

BUILTIN real __clc_log1p(real x)
{
    // Fast2Sum with the smaller term first is still exact up to x = 2^P. Beyond, the 1 does not count.
    pair u = fast_two_sum(1, x);
    real plain = round_pair(log_of_pair(u, 0)), y = log_special(u.hi, plain);

    // Below 2^-(P + 2), x - x^2 / 2 rounds to x. Returning x keeps subnormals and -0.
    return IF_ORDINARY(is_positive_normal(u.hi), copy_sign(plain, sign_bit(x)),
                       pick(abs_bits(x) < abs_bits(power_of_two(-PRECISION - 2)), x, y));
}
