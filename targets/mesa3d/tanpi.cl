// tan(pi r) = (r / w) (45/64 + p(w - 1/8)) for |r| <= 1/2, where w = 1/4 - r^2 holds the poles, and |p| < 0.083.
#include "tanpi.coef.h"
#include <clc/exponent.h>
#include <clc/loose.h>
#include <clc/polynomial.h>

NATIVE real rint(real x);

BUILTIN real __clc_tanpi(real x)
{
    // The sign of an odd integer goes in and out again, so that it reaches the zero.
    real a = magnitude(x), n = rint(a);
    bits odd = (bits)(int)from_bits(minimum(to_bits(n), to_bits(2 * INTEGER_THRESHOLD))) << (WIDTH - 1);
    real r = xor_sign(a - n, odd);

    // w is also u - u^2, with u = 1/2 - |r|, which is exact from |r| = 1/4 on. The rounding of the smaller square
    // costs 0.17 ULP.
    sbits size = abs_bits(r), u = to_bits(0.5 - magnitude(r));
    real v = from_bits(minimum(size, u));
    pair w = {from_bits(minimum(u, abs_bits(0.25))), -v * v};

    // Worked out UPSCALE times as large, since the result can be subnormal.
    real p = HORNER((w.hi - 0.125) + w.lo, TANPI_REST);
    pair t = loose_divide(to_pair(r * UPSCALE), w);
    real y = madd(t.hi, TANPI_START, madd(t.hi, p, t.lo * (TANPI_START + p)));
    return pick(w.hi == 0, t.hi, y) * xor_sign(1 / UPSCALE, odd ^ sign_bit(x));
}
