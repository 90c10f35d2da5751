// Choosing between two numbers, and fdim, their difference if that is positive. Comparisons and the difference keep
// subnormals on any device. In a choice a NaN loses to a number, and of equal ones x is taken.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   fmax, fmin, maxmag, minmag: exact.
//   fdim: correctly rounded.
#include <clc/primitives.h>

// By the device's comparisons. For a constant y other than zero, a CPU has one instruction for either. Neither negates
// a comparison: Intel's compiler for GPUs, 1.0.12504, crashes on that in a vector (tests/cost/test_counts.py).
HELPER real compared_maximum(real x, real y)
{
    return pick((x >= y) | (y != y), x, y);
}

HELPER real compared_minimum(real x, real y)
{
    return pick((x <= y) | (y != y), x, y);
}

BUILTIN real __clc_fmax(real x, real y)
{
    return CLC_HAS_SUBNORMALS ? compared_maximum(x, y) : pick(is_less(x, y) || is_nan(x), y, x);
}

BUILTIN real __clc_fmin(real x, real y)
{
    return CLC_HAS_SUBNORMALS ? compared_minimum(x, y) : pick(is_less(y, x) || is_nan(x), y, x);
}

#if !CLC_HALF && !CLC_HAS_SUBNORMALS
// The linker takes these for a device whose comparisons are known to be right.
EXPORT real __clc_device_compared_fmax(real x, real y)
{
    return compared_maximum(x, y);
}

EXPORT real __clc_device_compared_fmin(real x, real y)
{
    return compared_minimum(x, y);
}

EXPORT real __clc_device_compared_fclamp(real x, real low, real high)
{
    return compared_minimum(compared_maximum(x, low), high);
}
#endif

BUILTIN real __clc_maxmag(real x, real y)
{
    real a = magnitude(x), b = magnitude(y);
    return pick(is_less(b, a), x, pick(is_less(a, b), y, __clc_fmax(x, y)));
}

BUILTIN real __clc_minmag(real x, real y)
{
    real a = magnitude(x), b = magnitude(y);
    return pick(is_less(a, b), x, pick(is_less(b, a), y, __clc_fmin(x, y)));
}

BUILTIN real __clc_fdim(real x, real y)
{
    return pick(is_nan(x) || is_nan(y), NOT_A_NUMBER, pick(is_less(y, x), gradual_sum(x, xor_sign(y, SIGN_BIT)), 0));
}
