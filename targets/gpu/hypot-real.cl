// hypot = 2^e sqrt(a^2 + b^2), for the larger and the smaller side over 2^e. With an estimate g of the root and the
// exact d = a - g, the residual is 2 d g + (b^2 + d^2). The rounding of the second term costs 1/3 ULP.
#include "steps.h"

// The small term keeps the estimates finite at zero. The result is then so small that scaling it back gives 0.
HELPER real root_of_squares(real a, real b)
{
    real sum = fma(a, a, fma(b, b, 0x1p-120)), inverse = inverse_root_estimate((float)sum), g = sum * inverse;
    if (WIDTH == 64)
        g = fma(fma(-g, g, sum), 0.5 * inverse, g);
    real d = a - g;
    return fma(fma(d, g, 0.5 * fma(b, b, d * d)), inverse, g);
}

// 2^e has the larger side's exponent field with its low bits made 01, so that 2^e and 2^-e are normal, and a < 8. An
// infinity wins even over a NaN.
BUILTIN real __clc_hypot(real x, real y)
{
    bool swaps = fabs(y) > fabs(x);
    real large = fabs(pick(swaps, y, x)), small = pick(swaps, x, y);
    uint power = (high_word(large) & (HIGH_EXPONENT - 3 * HIGH_IMPLICIT_BIT)) | HIGH_IMPLICIT_BIT;
    real inverse = from_high_word(high_word((real)1) * 2 - power);
    real root = root_of_squares(large * inverse, small * inverse) * from_high_word(power);
    return pick((fabs(x) == INFINITE) | (fabs(y) == INFINITE), INFINITE, root);
}
