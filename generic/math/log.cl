#include "log.h"

BUILTIN real __clc_log(real x)
{
    scaled r = log_reduce(x);
    return log_special(x, rounded(log_of_parts(r.m, r.e, -0.0)));
}

BUILTIN real __clc_log2(real x)
{
    scaled r = log_reduce(x);
    return log_special(x, rounded(fast_add(to_real(r.e), loose_product(log1p_reduced(r.m), LOG2_E))));
}

BUILTIN real __clc_log10(real x)
{
    scaled r = log_reduce(x);
    pair y = loose_product(log1p_reduced(r.m), LOG10_E);
    return log_special(x, rounded(plus_multiple(y, to_real(r.e), LOG10_2_HI, LOG10_2_LO)));
}
