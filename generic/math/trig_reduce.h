// |x| = n * pi / 2 + r. No float comes closer to a multiple of pi / 2 than 2^-30, and no double than 2^-61, so that
// many bits more than the result has must be right.
#pragma once

#include "trig.h"

// Cody and Waite's method, up to TRIG_MODERATE. Every half is below that.
#if CLC_FMA || CLC_DOUBLE || CLC_HALF
#define TRIG_MODERATE BY_PRECISION(0x1p17, 0x1p36)

HELPER quadrant reduce_moderate(real a)
{
    // The first difference is exact, and a multiple of the last bit of the next product, so that sum is exact too.
    integer n = nearest(a, TWO_OVER_PI);
    pair r = fast_add(residual(n.value, HALF_PI.hi, a), two_product(n.value, -HALF_PI.lo));
    return (quadrant){{r.hi, madd(n.value, -HALF_PI_REST, r.lo)}, n.n};
}
#else
#define TRIG_MODERATE 0x1p12

HELPER quadrant reduce_moderate(real a)
{
    // n has 12 bits at most, so all is exact but the last part's term.
    integer n = nearest(a, TWO_OVER_PI);
    real rest = madd(n.value, -HALF_PI_PARTS[1], madd(n.value, -HALF_PI_PARTS[0], a));
    pair r = fast_two_sum(rest, n.value * -HALF_PI_PARTS[2]);
    return (quadrant){{r.hi, madd(n.value, -HALF_PI_PARTS[3], r.lo)}, n.n};
}
#endif

// Three words of TWO_OVER_PI_WORDS, from that bit on. Selects move the words into place, since a table load keeps
// drivers from vectorising.
HELPER void two_over_pi_window(bits position, private bits *window)
{
    bits words[COUNT(TWO_OVER_PI_WORDS)];
#pragma unroll
    for (int i = 0; i < COUNT(words); i++)
        words[i] = TWO_OVER_PI_WORDS[i];
#pragma unroll
    for (int level = BY_PRECISION(1, 3); level >= 0; level--) {
#pragma unroll
        for (int i = 0; i < COUNT(words); i++)
            words[i] =
                pick((position & WIDTH << level) != 0, words[least(i + (1 << level), COUNT(words) - 1)], words[i]);
    }
    bits shift = position & (WIDTH - 1);
#pragma unroll
    for (int i = 0; i < 3; i++)
        window[i] = words[i] << shift | words[i + 1] >> 1 >> (WIDTH - 1 - shift);
}

// Payne and Hanek's method, for a >= 2^12. With a = m * 2^e for an integer m, the bits of 2^e * 2 / pi from 4 up only
// add whole turns.
HELPER quadrant reduce_huge(real a)
{
    bits m = (to_bits(a) & FRACTION_MASK) | UNIT_BIT;
    bits window[3];
    two_over_pi_window(exponent_of(a) - 12, window);

    // a * 2 / pi modulo 4, in two words with the point after the second bit.
    bits carried = upper_product(m, window[2]);
    bits lower = m * window[1] + carried;
    bits upper = m * window[0] + upper_product(m, window[1]) + (lower < carried);
    bits n = (upper + (SIGN_BIT >> 2)) >> (WIDTH - 2);
    whole fraction = upper - (n << (WIDTH - 2));

    // Three pieces, each short enough to convert exactly.
    const int piece = BY_PRECISION(21, 42), spare = WIDTH - 2 - piece, last = WIDTH - piece + spare;
    whole middle = (fraction & ((1 << spare) - 1)) << (piece - spare) | lower >> last;
    pair turns =
        fast_two_sum(to_real(fraction >> spare) * power_of_two(-piece), to_real(middle) * power_of_two(-2 * piece));
    turns = plus_low(turns, to_real(lower & (((bits)1 << last) - 1)) * power_of_two(2 - 2 * WIDTH));
    return (quadrant){tighten(loose_product(turns, HALF_PI)), n};
}

// Infinity is not: the moderate reduction turns it into a NaN, as it should.
HELPER bool is_huge(real a)
{
    return a > TRIG_MODERATE && a < INFINITE;
}

HELPER quadrant choose(bool condition, quadrant a, quadrant b)
{
    return (quadrant){choose(condition, a.r, b.r), pick(condition, a.n, b.n)};
}
