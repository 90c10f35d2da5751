// First guesses for Newton's iteration. The bits of a positive real are nearly its logarithm, so negating them gives
// nearly the reciprocal, and halving them nearly the root. The offsets centre the error.
#pragma once

#include <clc/primitives.h>

// 1 / x within 5.1%, for either sign.
HELPER real reciprocal_seed(real x)
{
    return from_bits(2 * ONE_BITS - (UNIT_BIT / 1024) * 103 - to_bits(x));
}

// 1 / sqrt(x) within 3.5%.
HELPER real inverse_root_seed(real x)
{
    return from_bits(ONE_BITS + ONE_BITS / 2 - (UNIT_BIT / 1024) * 69 - (to_bits(x) >> 1));
}

// Takes the relative error of y from e to 1.5 e^2.
HELPER real refine_inverse_root(real x, real y)
{
    return madd(y, madd(x * y, -0.5 * y, 0.5), y);
}

// 1 / sqrt(x) within 3 ULP.
HELPER real newton_inverse_root(real x)
{
    real y = inverse_root_seed(x);
#pragma unroll
    for (int step = 0; step < BY_PRECISION(3, 4); step++)
        y = refine_inverse_root(x, y);
    return y;
}
