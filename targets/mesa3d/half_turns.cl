// sinpi, cospi and tanpi in float.
#include "generic/math/half_turns.h"
#include "short.h"

// ENLARGED * sin(pi r), for |r| <= 1/4. The low part is up to a ninth of the whole.
HELPER pair enlarged_sine(real r)
{
    real large = r * ENLARGED, head = upper_half(large);
    return (pair){head * PI_HI, madd(large, POLYNOMIAL(r * r, SINPI_TAIL), (large - head) * PI_HI)};
}

// cos(pi r). With `head` a multiple of 2^-7 and BEND_HI one of 2^-9, the high part is a multiple of 2^-23.
HELPER pair cosine(real r)
{
    real head = (r + SHIFTER / 128) - SHIFTER / 128, z = r * r;
    return (pair){madd(head * head, BEND_HI, 1), madd(z, POLYNOMIAL(z, COSPI_TAIL), (r - head) * (r + head) * BEND_HI)};
}

// sin(pi a + turns * pi / 2) for a finite a >= 0, with every zero positive.
HELPER real turned_sine(real a, bits turns)
{
    half_turns t = reduce_half_turns(a);
    bits n = t.n + turns;
    real y = pick((n & 1) != 0, rounded(cosine(t.r)), rounded(enlarged_sine(t.r)) * (1 / ENLARGED));
    return flip(y, pick(t.r == 0 && (n & 1) == 0, 0, n << (WIDTH - 2) & SIGN_BIT));
}

BUILTIN real __clc_sinpi(real x)
{
    return pick(is_finite(x), flip(turned_sine(magnitude(x), 0), sign_of(x)), NOT_A_NUMBER);
}

BUILTIN real __clc_cospi(real x)
{
    return pick(is_finite(x), turned_sine(magnitude(x), 1), NOT_A_NUMBER);
}

BUILTIN real __clc_tanpi(real x)
{
    // In the odd quadrants tan is -cos / sin. From 0 on, the multiples of 1/2 give +0, +infinity, -0 and -infinity.
    half_turns t = reduce_half_turns(magnitude(x));
    bool odd = (t.n & 1) != 0;
    pair s = enlarged_sine(t.r), c = cosine(t.r);
    real y = rounded(short_quotient(choose(odd, c, s), choose(odd, s, c))) * pick(odd, -ENLARGED, 1 / ENLARGED);
    real exact = flip(pick(odd, INFINITE, 0), t.n << (WIDTH - 2) & SIGN_BIT);
    return pick(is_finite(x), flip(pick(t.r == 0, exact, y), sign_of(x)), NOT_A_NUMBER);
}
