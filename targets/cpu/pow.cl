// Float's powers as 2^(y log2 |x|) in double. |x| is taken apart in float, where a vector has twice the lanes.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   pow: float 0.54 ULP at (0x1.1dfa8p+0, 0x1.903dap+9), sampled.
//   powr: float 0.54 ULP at (0x1.fffb62p-1, 0x1.2a1d5ep+21), sampled.
//   pown: float 0.54 ULP at (-0x1.1a8f9ap+0, 898), sampled.
//   rootn: float 0.54 ULP at (0x1.024p+27, -224), sampled.
#include "generic/math/pow.h"

#pragma OPENCL EXTENSION cl_khr_fp64 : enable

EXPORT float power_in_double(float f, int e, double y, bool is_moderate);

HELPER float any_power(float x, double y)
{
    scaled r = log_reduce(magnitude(x));
    return power_in_double(r.m, r.e, y, false);
}

// An infinite y would make a NaN of log 1. Any other |log2 x| is over 2^-24, so |y| = 2^40 gives 0 or infinity too.
HELPER float capped_power(float x, float y)
{
    return any_power(x, clamped(y, -0x1p40f, 0x1p40f));
}

// Whether x is positive and normal, and |y log2 x| below 1000.
HELPER bool is_moderate(float x, float y)
{
    return is_positive_normal(x) &
           (fma(magnitude(to_real(unpack_normal(x, SQRT_HALF).e)), magnitude(y), magnitude(y)) < 1000);
}

HELPER float moderate_power(float x, double y)
{
    scaled u = unpack_normal(x, SQRT_HALF);
    return power_in_double(u.m - 1, u.e, y, true);
}

BUILTIN float __clc_pow(float x, float y)
{
    return IF_ORDINARY(is_moderate(x, y), moderate_power(x, y), pow_special(x, y, capped_power(x, y)));
}

BUILTIN float __clc_powr(float x, float y)
{
    return IF_ORDINARY(is_moderate(x, y), moderate_power(x, y), powr_special(x, y, capped_power(x, y)));
}

BUILTIN float __clc_pown(float x, int n)
{
    return IF_ORDINARY(is_moderate(magnitude(x), n), xor_sign(moderate_power(magnitude(x), n), odd_sign(x, n)),
                       pown_special(x, n, any_power(x, n)));
}

BUILTIN float __clc_rootn(float x, int n)
{
    double y = 1 / (double)n;
    return IF_ORDINARY(is_positive_normal(x) & (n != 0), moderate_power(x, y), rootn_special(x, n, any_power(x, y)));
}

// For rough_pow.cl.
EXPORT float wide_power(float x, float y)
{
    return capped_power(x, y);
}
