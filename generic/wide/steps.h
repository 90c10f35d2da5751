// The steps that the wide functions are made of.
#pragma once

#include "wide.h"
#include <clc/primitives.h>

// The target's madd() may be unfused to keep another target's bits, or be an overlay's. No step here needs the fusing,
// so a device that splits an fma gives just what a target without one does.
HELPER double wide_madd(double a, double b, double c)
{
    return CLC_HAS_FMA ? fma(a, b, c) : a * b + c;
}
#define madd wide_madd

#include <clc/exponent.h>
#include <clc/polynomial.h>

EXPORT double __clc_OpFDiv(double a, double b);
EXPORT double __clc_sqrt(double x);

SLOW_PATH double software_quotient(double a, double b)
{
    return __clc_OpFDiv(a, b);
}

SLOW_PATH double software_root(double x)
{
    return __clc_sqrt(x);
}

// IEEE 754's a / b and square root.
HELPER double quotient(double a, double b)
{
    return CLC_HAS_EXACT_DIVISION ? a / b : software_quotient(a, b);
}

HELPER double root(double x)
{
    return CLC_HAS_EXACT_SQRT ? sqrt(x) : software_root(x);
}
