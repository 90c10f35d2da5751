// fmod and remainder by long division, as in generic/math/fmod.cl. The quotient's last digit takes no loop.
#include "generic/math/fmod.h"
#include "steps.h"

// |x| = (n * divisor + rest) 2^e for an integer n whose last bit is that of `digit`, with |rest| < divisor. It holds
// unless |x| < |y| / 4. The rest is a NaN if either is one, if x is infinite, or if y is zero.
typedef struct {
    real rest, divisor;
    int e;
    uint digit;
} remains;

HELPER remains long_division(real x, real y)
{
    unpacked u = normalised(x), v = normalised(y);
    real inverse = near_reciprocal(v.m), rest = u.m;
    int gap = u.e - v.e;
    while (RARELY(gap > DIGIT_BITS)) {
        rest = next_digit((division){rest, v.m, 0, 0}, inverse, DIGIT_BITS).rest;
        gap -= DIGIT_BITS;
    }
    real shifted = rest * from_high_word((uint)(gap + EXPONENT_BIAS) << HIGH_FRACTION_BITS);
    integer digit = nearest_integer(shifted, inverse);
    return (remains){fma(-digit.value, v.m, shifted), v.m, v.e, digit.n};
}

BUILTIN real __clc_fmod(real x, real y)
{
    remains d = long_division(x, y);
    real rest = fma(pick_high(d.rest < 0, 1, 0), d.divisor, d.rest);
    return pick(fabs(x) < fabs(y), x, signed_as(times_power_of_two(rest, d.e), x));
}

// The digit is the nearest but for the reciprocal's error. It moves if the rest is beyond half the divisor, or is half
// of it and the digit is odd.
BUILTIN real __clc_remainder(real x, real y)
{
    remains d = long_division(x, y);
    real excess = fma(fabs(d.rest), 2, -d.divisor);
    bool moves = (excess > 0) | ((excess == 0) & ((d.digit & 1) != 0));
    real rest = fma(pick_high(moves, signed_as(1, d.rest), 0), -d.divisor, d.rest);

    // A device that flushes x for the comparison must flush it in the result too.
    real a = MAY_FLUSH_STEPS ? fma(fabs(x), 2, -fabs(x)) : fabs(x);
    bool is_unchanged = (fabs(x) < fabs(y)) & !(2 * fabs(x) > fabs(y));
    return flipped(pick(is_unchanged, a, times_power_of_two(rest, d.e)), high_word(x));
}
