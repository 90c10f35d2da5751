// sinpi, cospi and tanpi. |x| = n / 2 + r exactly, with |r| <= 1/4, so the zeros and poles are exact too. half_turns.h
// has the sine and the cosine. A result near pi x can be subnormal, so it is worked out UPSCALE times as large.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   sinpi: float 0.78 ULP at 0x1.43cb2p-128, of all inputs; double 0.76 ULP at -0x0.37b1151a61ed2p-1022, sampled.
//   cospi: float 0.73 ULP at 0x1.ddba22p-3, of all inputs; double 0.71 ULP at 0x1.662a8c7e6fe29p+23, sampled.
//   tanpi: float 0.77 ULP at 0x1.435608p-128, of all inputs; double 0.80 ULP at -0x1.9adcfffeb3326p+14, sampled.
#include "half_turns.h"
#include <clc/loose.h>

BUILTIN real __clc_sinpi(real x)
{
    return xor_sign(scale_down(round_pair(sinpi_in_quadrant(x, 0, UPSCALE))), sign_bit(x));
}

BUILTIN real __clc_cospi(real x)
{
    return round_pair(sinpi_in_quadrant(x, 1, 1));
}

BUILTIN real __clc_tanpi(real x)
{
    // tan(pi r) = (3r + r p(r^2)) / (1 - 4 r^2). The divisor holds the poles at +-1/2, which leaves a short polynomial.
    // An odd n wants -1 / tan(pi r).
    half_turns t = reduce_half_turns(magnitude(x));
    real r = scaled_rest(x, t, UPSCALE, 0);
    pair above = fast_two_sum(r + r, r), below = fast_two_fma(-4 * t.r, t.r, 1);
    above.lo = madd(r, POLYNOMIAL(t.r * t.r, TANPI_TAIL), above.lo);
    bool odd = (t.n & 1) != 0;
    real y = round_pair(loose_divide(pick_pair(odd, below, above), pick_pair(odd, above, below)));

    // From here on the result is negated. An optimiser would drop a factor of 1, and then tanpi(1/4) * UPSCALE^2 would
    // overflow unused. From 0 on, the multiples of 1/2 give +0, +infinity, -0 and -infinity in turn.
    y *= pick(odd, UPSCALE, -1);
    real exact = xor_sign(pick(odd, INFINITE, 0), ~t.n << (WIDTH - 2) & SIGN_BIT);
    return xor_sign(pick(r == 0, exact, pick(odd, y, scale_down(y))), ~to_bits(x) & SIGN_BIT);
}
