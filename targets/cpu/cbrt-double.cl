// cbrt by one step of generic/math/cbrt.cl, whose longer series takes less time than a second division.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   cbrt: double 0.59 ULP at 0x1.ff9e17200cdf6p-2, sampled.
#include "cbrt.coef.h"
#include <clc/polynomial.h>

BUILTIN real __clc_cbrt(real x)
{
    bool small = magnitude(x) < 1;
    real a = magnitude(x) * pick(small, power_of_two(3 * PRECISION), power_of_two(-3 * PRECISION));

    // The guess is a third of the upper 22 bits of a. It has 11 digits, so its cube is exact.
    bits third = (bits)(uint)(to_bits(a) >> 42) * 0x55555556u >> 32;
    real y = from_bits((third + (ONE_BITS >> 42) / 3 * 2 - 30) << 42), cube = y * y * y;
    real s = (a - cube) / (a + cube);

    real undone = y * pick(small, power_of_two(-PRECISION), power_of_two(PRECISION));
    return xor_sign(pick(is_finite_nonzero(a), fma(undone * s, POLYNOMIAL(s, CBRT_LONG_SERIES), undone), a),
                    sign_bit(x));
}
