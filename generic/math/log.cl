#include "log.h"

BUILTIN real __clc_log(real x)
{
    scaled r = log_reduce(x);
    return log_special(x, rounded(plus_octaves(log1p_reduced(r.m), r.e)));
}

BUILTIN real __clc_log2(real x)
{
    scaled r = log_reduce(x);
    return log_special(x, rounded(fast_add(to_real(r.e), multiply(log1p_reduced(r.m), LOG2_E))));
}

BUILTIN real __clc_log10(real x)
{
    // The product with LOG10_2_HI is exact.
    scaled r = log_reduce(x);
    real e = to_real(r.e);
    pair y = multiply(log1p_reduced(r.m), LOG10_E);
    pair head = fast_two_sum(e * LOG10_2_HI, y.hi);
    return log_special(x, rounded((pair){head.hi, madd(e, LOG10_2_LO, head.lo) + y.lo}));
}
