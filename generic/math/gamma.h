// The gamma function as factor * e^exponent, all in pairs, for tgamma and lgamma.
// Stirling's series serves from 4 on. A smaller a is first stepped up, gamma a = gamma(a + 4) / (a (a+1) (a+2) (a+3)),
// and a negative x is reflected, gamma(-a) = -1 / (a * gamma a * sin(pi a) / pi).
#pragma once

#include "gamma.coef.h"
#include "half_turns.h"
#include "log.h"

// Keeps the product in Stirling's series from overflowing before the result does.
#define STIRLING_SHRINK 0x1p-16

// log gamma y * STIRLING_SHRINK, for a tight y >= 4.
HELPER pair stirling(pair y)
{
    // Past the cap, 1 / y no longer counts.
    pair near = {capped(y.hi, power_of_two(PRECISION)), y.lo};
    real w = reciprocal(near.hi);
    pair series = fast_add(STIRLING_START, divide(ONE_TWELFTH, near));
    series = plus_low(series, w * w * w * POLYNOMIAL(w * w, STIRLING_TAIL));

    scaled u = unpack_normal(y.hi, SQRT_HALF);
    pair log_less_one = fast_add(log_precisely((scaled){u.m - 1, u.e}), -1);
    log_less_one = tighten(plus_low(log_less_one, y.lo * w));
    return fast_add(multiply(times(fast_add(y, -0.5), STIRLING_SHRINK), log_less_one), times(series, STIRLING_SHRINK));
}

// sin(pi a) / pi, to about 6 bits more than a real has.
HELPER pair sinc(real a)
{
    // From the nearest multiple of 1/2 to the nearest integer. Both sums are exact.
    half_turns t = reduce_half_turns(a);
    real r = pick((t.n & 1) != 0, 0.5 - magnitude(t.r), t.r);
    pair z = two_product(r, r);
    pair sum = plus_low(add_product(z.hi, POLYNOMIAL(z.hi, SINC_TAIL), SINC_SECOND.hi), SINC_SECOND.lo);
    sum = fast_add(1, multiply(fast_add(SINC_FIRST, multiply(sum, z)), z));
    return flip(multiply(sum, r), t.n << (WIDTH - 2) & SIGN_BIT);
}

// gamma x = above / below * e^(exponent / STIRLING_SHRINK). `below` is zero at the poles.
typedef struct {
    pair exponent, above, below;
} gamma_parts;

// For x = +-a, where a is zero or not below what lift() gives.
HELPER gamma_parts split_gamma(real a, bool negative)
{
    // With u = a (a + 3), (a + 1) (a + 2) is u + 2. The factor a cancels in the reflection. From INTEGRAL on
    // there are only poles.
    bool small = a < 4;
    pair one = {1, 0}, plus_three = two_sum(a, 3);
    pair steps = choose(small, tighten(multiply(add(multiply(plus_three, a), 2), plus_three)), one);
    pair positive_below = choose(small, multiply(steps, a), one);
    pair negative_below = multiply(sinc(a), pick(small, -1, -capped(a, INTEGRAL)));

    pair exponent = stirling(fast_two_sum(pick(small, 4, 0), a));
    return (gamma_parts){flip(exponent, pick(negative, SIGN_BIT, 0)), choose(negative, steps, one),
                         tighten(choose(negative, negative_below, positive_below))};
}
