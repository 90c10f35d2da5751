// For any y, cbrt a = y cbrt((1 + s) / (1 - s)) = y + y s p(s), with s = (a - y^3) / (a + y^3).
// A third of the bits of a gives a y within 4%, and |s| < 0.053. Float takes one such step. Double takes two, of which
// the second has |s| < 2^-15.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   cbrt: float 0.62 ULP at 0x1.031436p-97, of all inputs; double 0.51 ULP at -0x1.e510200a5db9ep-394, sampled.
#include "cbrt.coef.h"
#include <clc/exponent.h>
#include <clc/polynomial.h>

// y is the guess cut to P / 3 digits, so y^3 is exact, and so is a - y^3 by Sterbenz's lemma.
HELPER pair cbrt_step(real a, real guess)
{
    real y = from_bits(to_bits(guess) & -((bits)1 << (PRECISION - PRECISION / 3))), cube = y * y * y;
    real s = (a - cube) * reciprocal(a + cube);
    return (pair){y, y * s * POLYNOMIAL(s, CBRT_SERIES)};
}

BUILTIN real __clc_cbrt(real x)
{
    // cbrt x = cbrt(x 2^+-3P) 2^-+P, which keeps a and the sums away from both ends of the range.
    bool small = abs_bits(x) < abs_bits(1);
    real a = scale_up(magnitude(x), pick(small, power_of_two(3 * PRECISION), power_of_two(-3 * PRECISION)));

    // L(y) = L(a) / 3 - c, in the terms of seed.h; the upper 32 bits are enough. In float, s runs over [-0.084, 0.012]
    // for c = 0, and over [-0.052, 0.053] for c = 30 / 1024, which centres it.
    const bits offset = ONE_BITS / 3 * 2 - IMPLICIT_BIT / 1024 * 30;
    int third = (int)((real)(int)(to_bits(a) >> (WIDTH - 32)) * (1.0 / 3));
    pair y = cbrt_step(a, from_bits(((bits)third << (WIDTH - 32)) + offset));
    // 2^emin keeps the second step from dividing by zero at a = 0, and is rounded away beside any other a.
    if (WIDTH == 64)
        y = cbrt_step(a + power_of_two(EXPONENT_MIN), y.hi + y.lo);

    real undo = pick(small, power_of_two(-PRECISION), power_of_two(PRECISION));
    return xor_sign(pick(is_finite_nonzero(a), round_pair(y) * undo, a), sign_bit(x));
}
