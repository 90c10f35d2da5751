// Float's powers as 2^(y log2 |x|) in double. |x| is taken apart in float, where a vector has twice the lanes.
#include "generic/math/log.h"

#pragma OPENCL EXTENSION cl_khr_fp64 : enable

EXPORT float power_in_double(float f, int e, double y, bool is_moderate);

// |x|^y, where `size` is about |y| at least. An infinite y would make a NaN of log 1, so `capped` stands for it.
HELPER float power(float x, double y, float size, double capped)
{
    scaled u = unpack_normal(magnitude(x), SQRT_HALF);
    return IF_ORDINARY(is_positive_normal(magnitude(x)) & (fma(magnitude(to_real(u.e)), size, size) < 1000),
                       power_in_double(u.m - 1, u.e, y, true),
                       power_in_double(log_reduce(magnitude(x)).m, log_reduce(magnitude(x)).e, capped, false));
}

// Any |log2 x| but 0 is over 2^-24, so |y| = 2^40 gives 0 or infinity.
REPLACEABLE float real_power(float x, float y)
{
    return power(x, y, magnitude(y), clamped(y, -0x1p40f, 0x1p40f));
}

REPLACEABLE float integer_power(float x, int n)
{
    return power(x, n, magnitude((float)n), n);
}

REPLACEABLE float integer_root(float x, int n)
{
    double y = 1 / (double)n;
    return power(x, y, 1, y);
}
