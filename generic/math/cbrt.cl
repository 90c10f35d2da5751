// cbrt |x| = 2^n * cbrt a, with a in [1/2, 4). From w near a^(-1/3), y = a w^2 is near the root, and one Newton step
// with an exact residual finishes it: y + (a - y^3) w^2 / 3.
#include "cbrt.coef.h"
#include <clc/exponent.h>
#include <clc/polynomial.h>

BUILTIN real __clc_cbrt(real x)
{
    scaled u = unpack(x);
    integer n = nearest(to_real(u.e), 1.0 / 3);
    whole rest = u.e - (n.n + n.n + n.n);
    real a = u.m * power_of_two(rest);

    // 18 bits, which double takes to 35.
    real w = POLYNOMIAL(u.m - 1.5, INV_CBRT_GUESS) * pick(rest == 0, 1, pick(rest > 0, INV_CBRT_2, CBRT_2));
    w = BY_PRECISION(w, madd(w * (1.0 / 3), madd(-a * w, w * w, 1), w));

    real y = a * (w * w);
    pair square = two_product(y, y);
    real left = madd(-square.lo, y, residual(square.hi, y, a));
    real root = rounded((pair){y, left * (w * w * (1.0 / 3))}) * power_of_two(n.n);
    return pick(is_ordinary(x), flip(root, sign_of(x)), x);
}
