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

#include <clc/nearest.h>
#include <clc/polynomial.h>

// IEEE 754's a / b, but for an infinite a and for 0 / 0. Nothing here comes near the ends of double's range.
HELPER double quotient(double a, double b)
{
    if (CLC_HAS_EXACT_DIVISION)
        return a / b;
    double q = nearest_quotient(magnitude(a), magnitude(b)).hi;
    q = pick(is_zero(b), INFINITE, pick(is_infinite(b), 0, q));
    return pick(is_nan(a), a, xor_sign(q, sign_bit(a) ^ sign_bit(b)));
}

// IEEE 754's square root.
HELPER double root(double x)
{
    if (CLC_HAS_EXACT_SQRT)
        return sqrt(x);
    return pick(is_finite_positive(x), nearest_root(x), pick(x < 0, NOT_A_NUMBER, x));
}
