// The gamma function as factor * e^exponent, all in pairs, for tgamma and lgamma. With a = |x|:
//     Stirling, y >= 4:  log gamma y = (y - 1/2) (log y - 1) + (log(2 pi) - 1) / 2 + w / 12 + w^3 p(w^2), w = 1 / y;
//     a < 4:             gamma a = gamma(a + 4) / (a (a + 1) (a + 2) (a + 3));
//     x < 0:             gamma(-a) = -pi / (a gamma(a) sin(pi a)).
#pragma once

#include "gamma.coef.h"
#include "half_turns.h"
#include "log.h"

// log y < 2^10, so with this factor y log y and its partial products stay far from overflow for any finite y.
#define STIRLING_SCALE 0x1p-16

// log gamma y * STIRLING_SCALE, for a tight y >= 4, where `start` is the series' constant term.
HELPER pair stirling(pair y, pair start)
{
    // Past 2^P, w / 12 is under 2^-2P of the result. The cap keeps reciprocal() in range.
    pair near = {clamped_abs(y.hi, power_of_two(PRECISION)), y.lo};
    real w = reciprocal(near.hi + near.lo);
    pair series = fast_add(start, loose_divide(ONE_TWELFTH, near));
    series = add_to_low(series, w * w * w * POLYNOMIAL(w * w, STIRLING_TAIL));

    // log y = log y.hi + y.lo / y.
    scaled u = unpack_normal(y.hi, SQRT_HALF);
    pair log_less_one = fast_add(accurate_log((scaled){u.m - 1, u.e}), -1);
    log_less_one = renormalize(add_to_low(log_less_one, y.lo * w));
    return fast_add(multiply(scale_by(fast_add(y, -0.5), STIRLING_SCALE), log_less_one),
                    scale_by(series, STIRLING_SCALE));
}

// (a + 1) (a + 2) (a + 3), for a < 4.
HELPER pair rising_factorial(real a)
{
    // b = a, where b.hi is a multiple of 2^-9 or 2^-23. (b.hi + 1) (b.hi + 3) < 2^6 then has 24 or 52 bits, and is
    // exact. (a + 1) (a + 3) is that plus b.lo (a + b.hi + 4).
    pair b = resplit(to_pair(a), round_to_multiple(a, BY_PRECISION(0x1p-9, 0x1p-23)));
    pair outer = {(b.hi + 1) * (b.hi + 3), b.lo * (a + (b.hi + 4))};
    return loose_multiply(outer, fast_two_sum(b.hi + 2, b.lo));
}

// gamma x = above / below * e^(exponent / STIRLING_SCALE). `below` is zero at the poles.
typedef struct {
    pair exponent, above, below;
} gamma_parts;

// For x = +-a, where a is zero or not below what scale_up_tiny() gives. With R = (a + 1) (a + 2) (a + 3),
// S = -sin(pi a) = sin(pi a + 2 pi / 2), and G(y) the series:
//               a < 4                             a >= 4
//     x > 0     1 / (a R) e^G(a + 4)              e^G(a)
//     x < 0     R / S e^(log pi - G(a + 4))       1 / (a S) e^(log pi - G(a))
HELPER gamma_parts gamma_as_parts(real a, bool negative)
{
    // From 2^(P - 1) on a negative x is a pole, so the cap only keeps the product in range.
    bool small = a < 4;
    pair one = {1, 0}, steps = pick_pair(small, rising_factorial(a), one);
    real factor = pick(small == negative, 1, clamped_abs(a, INTEGER_THRESHOLD));
#if CLC_WIDE_VECTORS
    pair first = pick_pair(negative, sinpi_in_quadrant(a, 2, 1), steps);
#else
    // A GPU skips the sine where no lane needs it.
    pair first = steps;
    if (RARELY(negative))
        first = sinpi_in_quadrant(a, 2, 1);
#endif
    pair below = loose_multiply(first, to_pair(factor));

    pair exponent = stirling(fast_two_sum(pick(small, 4, 0), a), pick_pair(negative, REFLECTED_START, STIRLING_START));
    return (gamma_parts){xor_sign(exponent, pick(negative, SIGN_BIT, 0)), pick_pair(negative, steps, one), below};
}
