// Polynomials. Coefficients are constant arrays, lowest degree first; the loops are unrolled when the library is
// built, so no table is left in it.
#pragma once

#include <clc/pair.h>

#define POLYNOMIAL(x, coefficients) polynomial(x, coefficients, coefficients, true, COUNT(coefficients))

// One of two polynomials of the same degree, chosen for each lane.
#define EITHER_POLYNOMIAL(x, condition, first, second) polynomial(x, first, second, condition, COUNT(first))

// Above this many terms, two chains of half the length are worth the product that they cost.
#define HORNER_TERMS 7

HELPER real polynomial(real x, constant real *first, constant real *second, bool use_first, int count)
{
#define TERM(i) pick(use_first, first[i], second[i])
    // The low terms, which decide the rounding error, always go by Horner's rule.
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
#undef TERM
}
