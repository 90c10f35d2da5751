// With x = (1 + f) * 2^e and 1 + f in [sqrt(1/2), sqrt(2)), log_b x = e log_b 2 + log(1 + f) / ln b.
// log.h gives log(1 + f) as a pair. Its term is at most half of the first, unless e = 0, so little cancels.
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
