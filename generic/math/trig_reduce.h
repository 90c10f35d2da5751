// |x| = n * pi / 2 + r. No float comes closer to a multiple of pi / 2 than 2^-30, and no double than 2^-61, so that
// many bits more than the result has must be right.
#pragma once

#include "trig.h"

// Cody and Waite's method: r = a - n (hi + lo + HALF_PI_REST), with the first two products exact. Two things set
// TRIG_MODERATE, which is above every half. The rounded product n HALF_PI_REST stays smaller than any r: below 2^-32 in
// float and 2^-73 in double. And the error of a * 2 / pi takes |r| past pi / 4 by at most 0.012 and 0.00002, which the
// fits allow for.
#if CLC_FMA || CLC_DOUBLE || CLC_HALF
#define TRIG_MODERATE BY_PRECISION(0x1p17, 0x1p36)

HELPER quadrant cody_waite_reduce(real a)
{
    // a - n hi is exact, and a multiple of the last bit of n lo, so Fast2Sum is exact whichever is the larger.
    integer n = nearest_integer(a, TWO_OVER_PI);
    pair r = fast_add(residual(n.value, HALF_PI.hi, a), two_product(n.value, -HALF_PI.lo));
    return (quadrant){{r.hi, madd(n.value, -HALF_PI_REST, r.lo)}, n.n};
}
#else
#define TRIG_MODERATE 0x1p12

HELPER quadrant cody_waite_reduce(real a)
{
    // pi / 2 comes in four parts. n and the first three have 12 bits at most, so only the last term is rounded.
    integer n = nearest_integer(a, TWO_OVER_PI);
    real rest = madd(n.value, -HALF_PI_PARTS[1], madd(n.value, -HALF_PI_PARTS[0], a));
    pair r = fast_two_sum(rest, n.value * -HALF_PI_PARTS[2]);
    return (quadrant){{r.hi, madd(n.value, -HALF_PI_PARTS[3], r.lo)}, n.n};
}
#endif

// Three words of TWO_OVER_PI_WORDS, from that bit on. Each bit of the word's index moves the words by a power of two,
// as in a barrel shifter, since a table load keeps drivers from vectorising.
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
                pick((position & WIDTH << level) != 0, words[minimum(i + (1 << level), COUNT(words) - 1)], words[i]);
    }
    bits shift = position & (WIDTH - 1);
#pragma unroll
    for (int i = 0; i < 3; i++)
        window[i] = words[i] << shift | words[i + 1] >> 1 >> (WIDTH - 1 - shift);
}

// Payne and Hanek's method, for a >= 2^12, where the table starts. With a = m * 2^e for an integer m, the bits of
// 2^e * 2 / pi from 4 up only add whole turns, so the window starts at the bit that is worth 2.
HELPER quadrant payne_hanek_reduce(real a)
{
    bits m = (to_bits(a) & FRACTION_MASK) | IMPLICIT_BIT;
    bits window[3];
    two_over_pi_window(exponent_of(a) - 12, window);

    // a * 2 / pi modulo 4 = n + fraction, in two words with the point after the second bit. Adding 1/2 rounds n to
    // nearest, so |fraction| <= 1/2.
    bits carried = upper_product(m, window[2]);
    bits lower = m * window[1] + carried;
    bits upper = m * window[0] + upper_product(m, window[1]) + (lower < carried);
    bits n = (upper + (SIGN_BIT >> 2)) >> (WIDTH - 2);
    sbits fraction = upper - (n << (WIDTH - 2));

    // r = fraction * pi / 2. The fraction's 2 WIDTH - 2 bits go in pieces of 21, 21 and 20, or 42, 42 and 42, which
    // to_real() converts exactly. The upper word holds the first piece and `spare` bits of the second.
    const int piece = BY_PRECISION(21, 42), spare = WIDTH - 2 - piece, last = WIDTH - piece + spare;
    sbits middle = (fraction & ((1 << spare) - 1)) << (piece - spare) | lower >> last;
    pair quadrants =
        fast_two_sum(to_real(fraction >> spare) * power_of_two(-piece), to_real(middle) * power_of_two(-2 * piece));
    quadrants = add_to_low(quadrants, to_real(lower & (((bits)1 << last) - 1)) * power_of_two(2 - 2 * WIDTH));
    return (quadrant){renormalize(loose_multiply(quadrants, HALF_PI)), n};
}

// Infinity does not count as huge: Cody and Waite's method turns it into a NaN, as it should.
HELPER bool is_huge(real a)
{
    return a > TRIG_MODERATE && a < INFINITE;
}

HELPER quadrant pick_quadrant(bool condition, quadrant a, quadrant b)
{
    return (quadrant){pick_pair(condition, a.r, b.r), pick(condition, a.n, b.n)};
}
