// First guesses for Newton's iteration. For x = 2^e (1 + f), the bits of x less those of 1 are L(x) = e + f in units of
// IMPLICIT_BIT, and L(x) is within 0.087 of log2 x. So L(y) = p L(x) - c gives y near x^p, where c centres the error.
#pragma once

#include <clc/primitives.h>

// 1 / x within 5.1%, for either sign. With L(y) = -L(x) - c, x y runs from 1 - c / 2 to (3 - c)^2 / 8. These are
// equally far from 1 for c = 5 - 2 sqrt(6) = 103.4 / 1024.
HELPER real reciprocal_seed(real x)
{
    return from_bits(2 * ONE_BITS - (IMPLICIT_BIT / 1024) * 103 - to_bits(x));
}

// 1 / sqrt(x) within 3.5%. With L(y) = -L(x) / 2 - c, the error over [1, 4) runs from 0 to +8.9% for c = 0, and from
// -3.43% to +3.42% for c = 69 / 1024, the best multiple of 1 / 1024.
HELPER real rsqrt_seed(real x)
{
    return from_bits(ONE_BITS + ONE_BITS / 2 - (IMPLICIT_BIT / 1024) * 69 - (to_bits(x) >> 1));
}

// Newton's step y + y (1 - x y^2) / 2, which takes a relative error e to 1.5 e^2.
HELPER real rsqrt_step(real x, real y)
{
    return madd(y, madd(x * y, -0.5 * y, 0.5), y);
}

// 1 / sqrt(x) within 3 ULP. Apart from roundings, the steps leave errors of 2^-9, 2^-17, 2^-34 and 2^-68.
HELPER real newton_rsqrt(real x)
{
    real y = rsqrt_seed(x);
#pragma unroll
    for (int step = 0; step < BY_PRECISION(3, 4); step++)
        y = rsqrt_step(x, y);
    return y;
}
