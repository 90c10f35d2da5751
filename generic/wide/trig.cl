// The circular functions, with no branch for huge arguments. a / pi = n + t for an integer n, and
// sin a = (-1)^n sin(pi t). Only n modulo 2 counts, so 111 bits of 1 / pi give t within 2^-61 if they start at the
// right one.
#include "steps.h"
#include "trig.coef.h"

// a / pi, less an even integer, as top + a (high + low). The first two products are exact.
typedef struct {
    double top, a, high, low;
} turns;

// From 2^50, 2^76 and 2^102 on, a is a multiple of 2^27, 2^53 and 2^79. Each range has 1 / pi less the leading bits
// whose product with such an a is even. So |top| < 2^49 everywhere.
#define FOR_RANGE(a, part)                                                                                             \
    pick(a < 0x1p76f, pick(a < 0x1p50f, TURNS_0_##part, TURNS_1_##part),                                               \
         pick(a < 0x1p102f, TURNS_2_##part, TURNS_3_##part))

HELPER turns to_turns(float a)
{
    return (turns){a * FOR_RANGE(a, TOP), a, FOR_RANGE(a, HI), FOR_RANGE(a, LO)};
}

// Within 0.04.
HELPER double roughly(turns w)
{
    return madd(w.a, w.high, w.top);
}

HELPER double less(turns w, double n)
{
    return madd(w.a, w.low, madd(w.a, w.high, w.top - n));
}

// For |t| <= 0.54.
WIDE double wide_sinpi(double t)
{
    return t * HORNER(t * t, SINPI);
}

WIDE double wide_cospi(double t)
{
    return wide_sinpi(0.5 - magnitude(t));
}

// tan(pi t) = t p(t^2) / (1/4 - t^2) for |t| <= 0.29, where the divisor holds the nearest poles.
WIDE double wide_tanpi(double t, bool inverted)
{
    double above = t * HORNER(t * t, TANPI), below = madd(-t, t, 0.25);
    return quotient(pick(inverted, below, above), pick(inverted, above, below));
}

WIDE double wide_sin(float a)
{
    turns w = to_turns(a);
    integer n = nearest_integer(roughly(w));
    return wide_sinpi(xor_sign(less(w, n.value), (bits)n.n << 63));
}

// cos a = sin(a + pi / 2).
WIDE double wide_cos(float a)
{
    turns w = to_turns(a);
    integer n = nearest_integer(roughly(w) + 0.5);
    return wide_sinpi(xor_sign(less(w, n.value - 0.5), (bits)n.n << 63));
}

// Here a / pi = n / 2 + t, and an odd n wants 1 / tan(-pi t).
WIDE double wide_tan(float a)
{
    turns w = to_turns(a);
    double shifted = roughly(w) + SHIFTER / 2;
    bits odd = to_bits(shifted) << 63;
    return wide_tanpi(xor_sign(less(w, shifted - SHIFTER / 2), odd), odd != 0);
}
