// Float's circular functions in double, for any argument. trig.cl calls them.
// x / pi = n + t for an integer n, and sin x = (-1)^n sin(pi t). Only n modulo 2 counts, and a float has so few digits
// that two doubles of 1 / pi give t, if they start at the right bit.
#include "wide.h"

// 1 / pi, less the leading bits whose product with x is an even integer. From 2^50, 2^76 and 2^102 on, x is a multiple
// of 2^27, 2^53 and 2^79, so |hi| <= 2^-27, 2^-53 and 2^-79. In each range |x hi| < 2^49, and so |x lo| <= 1/16.
HELPER pair inverse_pi_for(float x)
{
    double a = magnitude((double)x);
    pair c = {INV_PI_0_HI, INV_PI_0_LO};

    // A target that skips loops comes here only for rare arguments, and a second branch would slow its quick way.
    if (CLC_SKIPS_LOOPS || RARELY(a >= 0x1p50)) {
        pair low = pick_pair(a < 0x1p50, c, (pair){INV_PI_1_HI, INV_PI_1_LO});
        pair high = pick_pair(a < 0x1p102, (pair){INV_PI_2_HI, INV_PI_2_LO}, (pair){INV_PI_3_HI, INV_PI_3_LO});
        c = pick_pair(a < 0x1p76, low, high);
    }
    return c;
}

// t = x / pi - n.
HELPER double reduced_argument(double n, double x, pair inverse_pi)
{
    return fma(x, inverse_pi.lo, fma(x, inverse_pi.hi, -n));
}

// (-1)^n sin(pi t).
HELPER float signed_sinpi(double t, sbits n)
{
    return (float)wide_sinpi(xor_sign(t, (bits)n << 63));
}

EXPORT float wide_sine(float x)
{
    pair c = inverse_pi_for(x);
    integer n = nearest_integer(x, c.hi);
    return signed_sinpi(reduced_argument(n.value, x, c), n.n);
}

EXPORT float wide_cosine(float x)
{
    // cos x = sin(x + pi / 2), so t = x / pi + 1/2 - n.
    pair c = inverse_pi_for(x);
    integer n = nearest_integer(fma((double)x, c.hi, 0.5));
    return signed_sinpi(reduced_argument(n.value - 0.5, x, c), n.n);
}

EXPORT float wide_tangent(float x)
{
    // x / pi = n / 2 + t, with |t| <= 1/4 + 1/16. tan(pi t) = t p(t^2) / (1/4 - t^2), where the divisor holds the
    // nearest poles and leaves a short polynomial. An odd n wants -1 / tan(pi t).
    pair c = inverse_pi_for(x);
    double shifted = fma((double)x, c.hi, SHIFTER / 2);
    double t = reduced_argument(shifted - SHIFTER / 2, x, c);
    double above = t * POLYNOMIAL(t * t, WIDE_TANPI), below = fma(-t, t, 0.25);
    bool odd = (to_bits(shifted) & 1) != 0;
    return (float)(pick(odd, -below, above) / pick(odd, above, below));
}
