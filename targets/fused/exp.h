// x = n step + r, where n comes as an exponent field at no cost.
#pragma once

#include "exp.coef.h"
#include "generic/math/exp.coef.h"
#include <clc/ordinary.h>
#include <clc/polynomial.h>

typedef struct {
    pair r;     // hi is exact
    real sum;   // r rounded
    bits field; // n + bias in its lowest P - 2 bits
} steps;

// n is the integer nearest to x / step.
HELPER steps reduce_by(real x, real inverse, pair step, int bias)
{
    real shifted = fma(x, inverse, SHIFTER + bias), n = shifted - (SHIFTER + bias), hi = fma(n, -step.hi, x);
    return (steps){{hi, n * -step.lo}, fma(n, -step.lo, hi), to_bits(shifted)};
}

HELPER steps reduce_by_ln2(real x, int bias)
{
    return reduce_by(x, INV_LN2, (pair){EXP_STEP_HI, EXP_STEP_LO}, bias);
}
