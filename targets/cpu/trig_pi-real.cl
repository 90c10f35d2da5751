// sinpi, cospi and tanpi, by the formulas of targets/fused/trig_pi.h.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   sinpi: float 0.84 ULP at 0x1.4528b2p-126, of all inputs; double 0.79 ULP at -0x1.38e2da9d6a8cp-1022, sampled.
//   cospi: float 0.70 ULP at 0x1.3f7d72p-6, of all inputs; double 0.69 ULP at 0x1.d1dbd597ffff7p-26, sampled.
//   tanpi: float 0.95 ULP at 0x1.01463cp-1, of all inputs; double 0.88 ULP at 0x1.3e510bce5ee54p-1022, sampled.
#include "half_turns.h"
#include "targets/fused/trig_pi.h"

// sin(pi r) + small. 3r is exact where the result is subnormal, so only one rounding counts there too.
HELPER real sinpi_reduced(real r, real small)
{
    pair factor = sinpi_over(r);
    return fma(r, factor.hi, fma(r, factor.lo, small));
}

// Adding +0 makes a zero result +0, whatever the sign of r.
BUILTIN real __clc_sinpi(real x)
{
    return xor_sign(sinpi_reduced(within_half_turn(magnitude(x)), 0), sign_bit(x));
}

// cos(pi x) = sin(pi (1/2 - d)), with d the distance to the nearest even integer. The difference is rounded only for
// d < 1/4, where its error counts through the slope pi sin(pi d), which is within 7% of 9.2 d.
BUILTIN real __clc_cospi(real x)
{
    real a = magnitude(x), offset = offset_for(a, 2 * INTEGER_THRESHOLD);
    real d = magnitude(a - ((a + offset) - offset)), r = 0.5 - d;
    return sinpi_reduced(r, ((0.5 - r) - d) * (9.2 * d));
}

BUILTIN real __clc_tanpi(real x)
{
    real a = magnitude(x), offset = offset_for(a, INTEGER_THRESHOLD), sum = a + offset;
    bits odd = to_bits(clamped_abs(sum, 2 * INTEGER_THRESHOLD)) << (WIDTH - 1);

    // The sign of an odd integer goes in and out again, so that it reaches the zero.
    real r = xor_sign(a - (sum - offset), odd);
    pair w = tanpi_divisor(r);
    return xor_sign(tanpi_reduced(r, r, w, 1 / w.hi), odd ^ sign_bit(x));
}
