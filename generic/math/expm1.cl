// e^x - 1 = 2^n ((1 - 2^-n) + (e^r - 1)), with x = n ln 2 + r and |r| <= 0.35.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   expm1: float 0.69 ULP at 0x1.7401b4p-2, of all inputs; double 0.71 ULP at 0x1.62e4803c5a9e8p-2, sampled.
#include "exp.h"

BUILTIN real __clc_expm1(real x)
{
    // The result rounds to -1 once e^x < 2^-(P + 1): from -17.4 in float and -37.5 in double.
    scaled_pair r = exp_reduce(clamped(x, BY_PRECISION(-19.0, -40.0), EXP_ARG_MAX));

    // 1 - 2^-n is exact as a pair, and 0 or at least 1/2 in magnitude, so it is the larger term. Past n = 2P, 2^-n no
    // longer counts.
    pair first = two_sum(1, -power_of_two(-minimum(r.e, 2 * PRECISION)));
    real y = round_and_scale((scaled_pair){fast_add(first, expm1_reduced(r.m)), r.e});

    // Below 2^-(P + 2), x + x^2 / 2 rounds to x. Returning x keeps subnormals and -0.
    return pick(abs_bits(x) < abs_bits(power_of_two(-PRECISION - 2)), x, y);
}
