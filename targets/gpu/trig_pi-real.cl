// sinpi, cospi and tanpi, by the formulas of targets/fused/trig_pi.h.
#include "steps.h"
#include "targets/fused/trig_pi.h"

// a less the nearest even integer, exactly. An infinity gives a NaN.
HELPER real within_turn(real a)
{
    return fma(rint(0.5 * a), -2, a);
}

// Beyond +-1/2, d is reflected about that point. A zero is then +0, so the result's has the sign of x.
BUILTIN real __clc_sinpi(real x)
{
    real d = within_turn(fabs(x)), side = rint(d), r = fma(fabs(side), fma(d, -2, side), d);
    pair factor = sinpi_over(r);
    return from_units(fma(r * UNIT, factor.hi, r * UNIT * factor.lo), high_word(x));
}

// cos(pi x) = sin(pi (1/2 - d)), with d the distance to the nearest even integer. The difference is rounded only for
// d < 1/4, where its error counts through the slope pi sin(pi d), which is within 7% of 9.25 d.
BUILTIN real __clc_cospi(real x)
{
    real d = fabs(within_turn(x)), r = 0.5 - d;
    pair factor = sinpi_over(r);
    return fma(r, factor.hi, fma(r, factor.lo, ((0.5 - r) - d) * (9.25 * d)));
}

// The sign of an odd integer goes in and out again, so that it reaches the zero. Double's reciprocal has no pole.
BUILTIN real __clc_tanpi(real x)
{
    real d = within_turn(fabs(x)), side = rint(d);
    uint odd = pick(side != 0, HIGH_SIGN, 0);
    real r = flipped(d - side, odd);
    pair w = tanpi_divisor(r);
    real inverse = pick(WIDTH == 64 && w.hi == 0, INFINITE, near_reciprocal(w.hi));
    return from_units(tanpi_reduced(r, r * UNIT, w, inverse), odd ^ high_word(x));
}
