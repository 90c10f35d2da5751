// Polynomials. Coefficients are constant arrays, lowest degree first; the loops are unrolled when the library is
// built, so no table is left in it.
#pragma once

#include <clc/pair.h>

#define POLYNOMIAL(x, coefficients) polynomial(x, coefficients, coefficients, true, COUNT(coefficients))

// For terms that partly cancel, where the roundings of Estrin's scheme would count.
#define HORNER(x, coefficients) horner(x, coefficients, coefficients, true, COUNT(coefficients))

// For a result with digits to spare, at the end of a long chain.
#define BY_PAIRS(x, coefficients) by_pairs(x, coefficients, COUNT(coefficients))

// One of two polynomials of the same degree, chosen for each lane.
#define EITHER_POLYNOMIAL(x, condition, first, second) polynomial(x, first, second, condition, COUNT(first))

#define TERM(i) pick(use_first, first[i], second[i])

// Above this many terms, p(x) = even(x^2) + x odd(x^2): two chains of half the length are worth the extra product.
#define HORNER_TERMS 7

HELPER real horner(real x, constant real *first, constant real *second, bool use_first, int count)
{
    // The low terms, which decide the rounding error, always go in one chain.
    int chained = count > HORNER_TERMS ? 2 + count % 2 : count - 1;
    real sum = TERM(count - 1);
    if (count > HORNER_TERMS) {
        real square = x * x, even = TERM(count - 2);
#pragma unroll
        for (int i = count - 4; i >= chained; i -= 2) {
            even = madd(even, square, TERM(i));
            sum = madd(sum, square, TERM(i + 1));
        }
        sum = madd(sum, x, even);
    }
#pragma unroll
    for (int i = chained - 1; i >= 0; i--)
        sum = madd(sum, x, TERM(i));
    return sum;
}

#define MOST_TERMS 32

// Estrin's scheme: p(x) = (c0 + c1 x) + (c2 + c3 x) x^2 + ..., then those sums in pairs with x^4, and so on.
HELPER real estrin(real x, constant real *first, constant real *second, bool use_first, int count)
{
    real sums[MOST_TERMS], power = x;
#pragma unroll
    for (int i = 0; i < count; i++)
        sums[i] = TERM(i);

    // Each sum that holds the constant term is rounded at full size, so a long polynomial adds that term last.
    int start = count > 5;
#pragma unroll
    for (int step = 1; step < MOST_TERMS; step *= 2) {
#pragma unroll
        for (int i = start; i + step < count; i += 2 * step)
            sums[i] = madd(sums[i + step], power, sums[i]);
        power *= power;
    }
    return start ? madd(sums[1], x, sums[0]) : sums[0];
}

#undef TERM

// Horner's rule in x^2, on the sums c0 + c1 x, c2 + c3 x and so on.
HELPER real by_pairs(real x, constant real *terms, int count)
{
    int last = (count - 1) / 2 * 2;
    real sum = last + 1 < count ? madd(terms[count - 1], x, terms[last]) : terms[last];
#pragma unroll
    for (int i = last - 2; i >= 0; i -= 2)
        sum = madd(sum, x * x, madd(terms[i + 1], x, terms[i]));
    return sum;
}

// Without fma each step of Horner's rule takes twice as long, which makes Estrin's extra products worth their cost.
// Double does without them, since its errors can only be sampled, and Estrin's are larger. With fma they are little
// larger, and they pay for a long polynomial where the processor waits on a chain.
HELPER real polynomial(real x, constant real *first, constant real *second, bool use_first, int count)
{
#if CLC_FMA && CLC_LATENCY_BOUND && !CLC_HALF
    bool chained = count < HORNER_TERMS;
#else
    bool chained = BY_PRECISION(CLC_FMA ? true : count < 4, true);
#endif
    return chained ? horner(x, first, second, use_first, count) : estrin(x, first, second, use_first, count);
}
