#include "log.h"

BUILTIN real __clc_log1p(real x)
{
    // Where the sum is not exact, x is too large for the 1 to matter.
    pair u = fast_two_sum(1, x);
    real y = log_special(u.hi, rounded(log_of_pair(u, 0)));
    return pick(size_of(x) < size_of(power_of_two(-PRECISION - 2)), x, y);
}
