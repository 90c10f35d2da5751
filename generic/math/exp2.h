// 2^r for a reduced argument, for exp2 and erf.
#pragma once

#include "exp2.coef.h"
#include <clc/exponent.h>
#include <clc/polynomial.h>

// 2^r = (1 + r / 2) + r p(r) for |r| <= 1/2, with the first sum kept as a pair. The slope is ln 2 = 0.69, of which 1/2
// makes an exact product and p holds the rest.
HELPER pair exp2_reduced(real r)
{
    pair head = fast_two_fma(r, 0.5, 1);
    return (pair){head.hi, madd(r, POLYNOMIAL(r, EXP2_TAIL), head.lo)};
}
