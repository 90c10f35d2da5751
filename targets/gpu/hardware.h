// What the overlays for NVIDIA's and AMD's GPUs share. Both have one-step float instructions for exp2, log2, the
// reciprocal and the two roots. These are good to a few ULP, and take every subnormal, in or out, as zero.
#pragma once

#include "bases.coef.h"
#include "steps.h"

NATIVE float native_exp2(float x);
NATIVE float native_log2(float x);
NATIVE float native_recip(float x);
NATIVE float native_sqrt(float x);
NATIVE float native_rsqrt(float x);

PRIMITIVE float reciprocal(float x)
{
    return native_recip(x);
}

PRIMITIVE float root_estimate(float x)
{
    return native_sqrt(x);
}

PRIMITIVE float special_logarithm(float x)
{
    return native_log2(x);
}

PRIMITIVE float minus_two_thirds_power(float a)
{
    return native_exp2(native_log2(a) * (-2.0f / 3));
}

// 2^x = 2^(x + 64) * 2^-64 where the result might be flushed. The sum is exact, and the product rounds once more, to a
// unit at least twice as coarse.
BUILTIN float __clc_exp2(float x)
{
    bool tiny = x < EXPONENT_MIN + 1;
    float y = native_exp2(pick(tiny, x + 64, x));
    return pick(tiny, y * 0x1p-64, y);
}

// The cheap exp10 and log10 stay generic code: a product with an instruction's result misses the powers of ten.
#define CHEAP(name, value)                                                                                             \
    EXPORT float __clc_##name(float x)                                                                                 \
    {                                                                                                                  \
        return value;                                                                                                  \
    }

CHEAP(half_exp2, native_exp2(x))
CHEAP(half_exp, native_exp2(LOG2_OF_E.hi *x))
CHEAP(half_recip, native_recip(x))
CHEAP(half_sqrt, native_sqrt(x))
CHEAP(half_rsqrt, native_rsqrt(x))
CHEAP(native_exp, native_exp2(LOG2_OF_E.hi *x))
CHEAP(native_log, native_log2(x) * LOG_OF_2.hi)
CHEAP(relaxed_exp2, native_exp2(x))
