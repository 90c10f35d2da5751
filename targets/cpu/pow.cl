// Float's powers as 2^(y log2 |x|) in double. |x| is taken apart in float, where a vector has twice the lanes.
#include "generic/math/log.h"

#pragma OPENCL EXTENSION cl_khr_fp64 : enable

EXPORT float power_in_double(float f, int e, double y, bool is_root);

HELPER float power_or_root(float x, double y, bool is_root)
{
    scaled r = log_reduce(magnitude(x));
    return power_in_double(r.m, r.e, y, is_root);
}

REPLACEABLE float real_power(float x, float y)
{
    // An infinite y would make a NaN of log 1. Any other |log2 x| is over 2^-24, so |y| = 2^40 gives 0 or infinity too.
    return power_or_root(x, clamped(y, -0x1p40f, 0x1p40f), false);
}

REPLACEABLE float integer_power(float x, int n)
{
    return power_or_root(x, n, false);
}

REPLACEABLE float integer_root(float x, int n)
{
    return power_or_root(x, n, true);
}
