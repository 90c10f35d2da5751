// For any y, cbrt a = y * cbrt((1 + s) / (1 - s)) with s = (a - y^3) / (a + y^3). A third of the bits of a gives a y
// within 4%, and cutting y to a third of its digits makes its cube exact.
#include "cbrt.coef.h"
#include <clc/exponent.h>
#include <clc/polynomial.h>

HELPER pair closer_root(real a, real guess)
{
    real y = from_bits(to_bits(guess) & -((bits)1 << (PRECISION - PRECISION / 3))), cube = y * y * y;
    real s = (a - cube) * reciprocal(a + cube);
    return (pair){y, y * s * POLYNOMIAL(s, CBRT_SERIES)};
}

BUILTIN real __clc_cbrt(real x)
{
    // Away from both ends of the range.
    bool small = size_of(x) < size_of(1);
    real a = enlarge(magnitude(x), pick(small, power_of_two(3 * PRECISION), power_of_two(-3 * PRECISION)));

    // The upper 32 bits are enough. The offset centres the guess's error.
    const bits offset = ONE_BITS / 3 * 2 - UNIT_BIT / 1024 * 30;
    int third = (int)((real)(int)(to_bits(a) >> (WIDTH - 32)) * (1.0 / 3));
    pair y = closer_root(a, from_bits(((bits)third << (WIDTH - 32)) + offset));
    if (WIDTH == 64)
        y = closer_root(a, y.hi + y.lo);

    real undo = pick(small, power_of_two(-PRECISION), power_of_two(PRECISION));
    return flip(pick(is_ordinary(a), rounded(y) * undo, a), sign_of(x));
}
