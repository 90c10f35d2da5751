// Float's circular functions in double, with no branch for huge arguments.
// x / pi = n + t. A float has so few digits that two doubles of 1 / pi give t, if they start at the right bit.
#include "wide.coef.h"
#include <clc/polynomial.h>

HELPER pair inverse_pi_for(float x)
{
    float a = __builtin_astype(__builtin_astype(x, uint) & 0x7fffffff, float);
    pair low = choose(a < 0x1p50f, (pair){INV_PI_0_HI, INV_PI_0_LO}, (pair){INV_PI_1_HI, INV_PI_1_LO});
    pair high = choose(a < 0x1p102f, (pair){INV_PI_2_HI, INV_PI_2_LO}, (pair){INV_PI_3_HI, INV_PI_3_LO});
    return choose(a < 0x1p76f, low, high);
}

HELPER double past(double n, double x, pair inverse_pi)
{
    return fma(x, inverse_pi.lo, fma(x, inverse_pi.hi, -n));
}

// sin(pi t), negated if n is odd.
HELPER float wave(double t, whole n)
{
    return (float)(flip(t, (bits)n << 63) * POLYNOMIAL(t * t, WIDE_SINPI));
}

EXPORT float __clc_sin(float x)
{
    pair c = inverse_pi_for(x);
    integer n = nearest(x, c.hi);
    return wave(past(n.value, x, c), n.n);
}

EXPORT float __clc_cos(float x)
{
    // cos x = sin(x + pi / 2).
    pair c = inverse_pi_for(x);
    integer n = nearest(fma((double)x, c.hi, 0.5));
    return wave(past(n.value - 0.5, x, c), n.n);
}

EXPORT float __clc_sincos(float x, private float *cosine)
{
    *cosine = __clc_cos(x);
    return __clc_sin(x);
}

EXPORT float __clc_tan(float x)
{
    // Here n counts halves. With its poles taken out tan(pi t) is a short polynomial; an odd n wants -1 / tan.
    pair c = inverse_pi_for(x);
    double shifted = fma((double)x, c.hi, SHIFTER / 2);
    double t = past(shifted - SHIFTER / 2, x, c);
    double above = t * POLYNOMIAL(t * t, WIDE_TANPI), below = fma(-t, t, 0.25);
    bool odd = (to_bits(shifted) & 1) != 0;
    return (float)(pick(odd, -below, above) / pick(odd, above, below));
}
