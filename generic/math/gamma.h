// The gamma function as factor * e^exponent, all in pairs, for tgamma and lgamma.
// Stirling's series serves from 4 on. A smaller a is first stepped up, gamma a = gamma(a + 4) / (a (a+1) (a+2) (a+3)),
// and a negative x is reflected, gamma(-a) = -pi / (a * gamma a * sin(pi a)).
#pragma once

#include "gamma.coef.h"
#include "half_turns.h"
#include "log.h"

// Keeps the product in Stirling's series from overflowing before the result does.
#define STIRLING_SHRINK 0x1p-16

// log gamma y * STIRLING_SHRINK, for a tight y >= 4, where `start` is the series' constant term.
HELPER pair stirling(pair y, pair start)
{
    // Past the cap, 1 / y no longer counts.
    pair near = {capped(y.hi, power_of_two(PRECISION)), y.lo};
    real w = reciprocal(near.hi + near.lo);
    pair series = fast_add(start, loose_quotient(ONE_TWELFTH, near));
    series = plus_low(series, w * w * w * POLYNOMIAL(w * w, STIRLING_TAIL));

    scaled u = unpack_normal(y.hi, SQRT_HALF);
    pair log_less_one = fast_add(log_precisely((scaled){u.m - 1, u.e}), -1);
    log_less_one = tighten(plus_low(log_less_one, y.lo * w));
    return fast_add(multiply(times(fast_add(y, -0.5), STIRLING_SHRINK), log_less_one), times(series, STIRLING_SHRINK));
}

// (a + 1) (a + 2) (a + 3), for a < 4.
HELPER pair rising_steps(real a)
{
    // On this grid (a + 1) (a + 3) is exact.
    pair b = with_head(exactly(a), on_grid(a, BY_PRECISION(0x1p-9, 0x1p-23)));
    pair outer = {(b.hi + 1) * (b.hi + 3), b.lo * (a + (b.hi + 4))};
    return loose_product(outer, fast_two_sum(b.hi + 2, b.lo));
}

// gamma x = above / below * e^(exponent / STIRLING_SHRINK). `below` is zero at the poles.
typedef struct {
    pair exponent, above, below;
} gamma_parts;

// For x = +-a, where a is zero or not below what lift() gives.
HELPER gamma_parts split_gamma(real a, bool negative)
{
    // The factor a cancels in the reflection of a small a. From INTEGRAL on there are only poles.
    bool small = a < 4;
    pair one = {1, 0}, steps = choose(small, rising_steps(a), one);
    real factor = pick(small == negative, 1, capped(a, INTEGRAL));
    pair below = loose_product(choose(negative, turned_sine(a, 2, 1), steps), exactly(factor));

    pair exponent = stirling(fast_two_sum(pick(small, 4, 0), a), choose(negative, REFLECTED_START, STIRLING_START));
    return (gamma_parts){flip(exponent, pick(negative, SIGN_BIT, 0)), choose(negative, steps, one), below};
}
