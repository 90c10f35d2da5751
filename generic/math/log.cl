// With x = (1 + f) * 2^e and 1 + f in [sqrt(1/2), sqrt(2)), log_b x = e log_b 2 + log(1 + f) / ln b.
// log.h gives log(1 + f) as a pair. Its term is at most half of the first, unless e = 0, so little cancels.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   log: float 0.78 ULP at 0x1.6a076cp+0, of all inputs; double 0.73 ULP at 0x1.681e92d535295p+0, sampled.
//   log2: float 0.90 ULP at 0x1.69d54ap+0, of all inputs; double 0.85 ULP at 0x1.6a09e6663c3bbp+0, sampled.
//   log10: float 0.80 ULP at 0x1.556046p+0, of all inputs; double 0.73 ULP at 0x1.6a09e64c00cfdp-1, sampled.
#include "log.h"

BUILTIN real __clc_log(real x)
{
    scaled r = log_reduce(x);
    return log_special(x, round_pair(log_of_parts(r.m, r.e, -0.0)));
}

BUILTIN real __clc_log2(real x)
{
    scaled r = log_reduce(x);
    return log_special(x, round_pair(fast_add(to_real(r.e), loose_multiply(log1p_reduced(r.m), LOG2_E))));
}

BUILTIN real __clc_log10(real x)
{
    scaled r = log_reduce(x);
    pair y = loose_multiply(log1p_reduced(r.m), LOG10_E);
    return log_special(x, round_pair(add_multiple(y, to_real(r.e), LOG10_2_HI, LOG10_2_LO)));
}
