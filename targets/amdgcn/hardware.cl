// GCN's float instructions are within 1 ULP, which leaves room to build the other exponentials and logarithms on them.
#include "targets/gpu/hardware.h"

// 2^(x * factor) = 2^n * 2^r. The fused product less n is r to within 2^-26, and the low part rounds once more.
HELPER float exp2_of_product(float x, pair factor)
{
    // 2^+-160 is outside float's range, [2^-149, 2^128), so there the scaling gives 0 or infinity by itself.
    float c = limited(x, 160 / factor.hi);
    integer n = nearest_integer(c, factor.hi);
    return times_power_of_two(native_exp2(fma(c, factor.lo, fma(c, factor.hi, -n.value))), n.n);
}

BUILTIN float __clc_exp(float x)
{
    return exp2_of_product(x, LOG2_OF_E);
}

BUILTIN float __clc_exp10(float x)
{
    return exp2_of_product(x, LOG2_OF_10);
}

// log2 x = log2(2^32 x) - 32 for a subnormal, which the instruction would flush. Any factor from 2^23 on would do.
BUILTIN float __clc_log2(float x)
{
    bool tiny = x < power_of_two(EXPONENT_MIN);
    return native_log2(x * pick(tiny, 0x1p32, 1.0)) - pick(tiny, 32.0, 0.0);
}

// log_b x = log2 x * log_b 2.
HELPER float log2_times(float x, pair factor)
{
    // An infinity would meet its opposite in the low part.
    float y = __clc_log2(x);
    return pick(fabs(y) < INFINITE, fma(y, factor.hi, y * factor.lo), y);
}

BUILTIN float __clc_log(float x)
{
    return log2_times(x, LOG_OF_2);
}

BUILTIN float __clc_log10(float x)
{
    return log2_times(x, LOG10_OF_2);
}

// 1 / sqrt(x) = 2^16 / sqrt(2^32 x) for a subnormal.
BUILTIN float __clc_rsqrt(float x)
{
    bool tiny = x < power_of_two(EXPONENT_MIN);
    return native_rsqrt(x * pick(tiny, 0x1p32, 1.0)) * pick(tiny, 0x1p16, 1.0);
}

CHEAP(half_log2, native_log2(x))
CHEAP(half_log, native_log2(x) * LOG_OF_2.hi)
CHEAP(relaxed_log2, native_log2(x))
