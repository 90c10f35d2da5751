#pragma once

#include "exp2.coef.h"
#include <clc/exponent.h>
#include <clc/polynomial.h>

// 2^r for |r| <= 1/2, with 1 + r / 2 kept whole.
HELPER pair exp2_reduced(real r)
{
    pair head = add_product(r, 0.5, 1);
    return (pair){head.hi, madd(r, POLYNOMIAL(r, EXP2_TAIL), head.lo)};
}
