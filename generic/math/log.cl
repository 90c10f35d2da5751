// With x = (1 + f) * 2^e and 1 + f in [sqrt(1/2), sqrt(2)), log_b x = e log_b 2 + log(1 + f) / ln b.
// log.h gives log(1 + f) as a pair. Its term is at most half of the first, unless e = 0, so little cancels.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   log: float 0.78 ULP at 0x1.6a076cp+0, of all inputs; double 0.75 ULP at 0x1.67bb839e25ee3p-1, sampled.
//   log2: float 0.90 ULP at 0x1.69d54ap+0, of all inputs; double 0.85 ULP at 0x1.6a09e6663c3bbp+0, sampled.
//   log10: float 0.80 ULP at 0x1.556046p+0, of all inputs; double 0.73 ULP at 0x1.6a09e66795f4dp-1, sampled.
#include "log.h"

HELPER real natural_log(scaled u)
{
    return round_pair(log_of_parts(u.m - 1, u.e, -0.0));
}

HELPER real binary_log(scaled u)
{
    real f = u.m - 1;
    return round_pair(fast_add(to_real(u.e), loose_multiply(log1p_reduced(f), LOG2_E)));
}

HELPER real decimal_log(scaled u)
{
    pair y = loose_multiply(log1p_reduced(u.m - 1), LOG10_E);
    return round_pair(add_multiple(y, to_real(u.e), LOG10_2_HI, LOG10_2_LO));
}

BUILTIN real __clc_log(real x)
{
    return LOGARITHM(natural_log, x, SQRT_HALF);
}

BUILTIN real __clc_log2(real x)
{
    return LOGARITHM(binary_log, x, SQRT_HALF);
}

BUILTIN real __clc_log10(real x)
{
    return LOGARITHM(decimal_log, x, SQRT_HALF);
}
