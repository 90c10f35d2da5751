// hypot as one square root of a sum that is rounded once. For a >= b >= 0,
//     a^2 + b^2 = max(a, 2b) a + h^2, with h = min(b, a - b),
// where h is exact and h^2 is at most a fifth of the sum. So the sum's roundings move the root by at most 0.4 ULP.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   hypot: float 0.93 ULP at (0x1.6ed55p-127, 0x1.038d78p-128), sampled.
//   hypot: double 0.94 ULP at (-0x0.576ed5ac81aacp-1022, -0x0.a2a16356a6dd6p-1022), sampled.
#include <clc/ordinary.h>
#include <clc/primitives.h>

HELPER real root_of_squares(real a, real b)
{
    real h = from_bits(minimum(to_bits(b), to_bits(a - b)));
    return sqrt(fma(from_bits(maximum(to_bits(a), to_bits(b + b))), a, h * h));
}

// Works on the sides over 2^e, with e the exponent of the larger. Both 2^e and 2^-e must be normal. An infinity wins
// even over a NaN.
HELPER real any_hypot(real large, real small)
{
    sbits power = minimum(maximum(to_bits(large) & INFINITY_BITS, IMPLICIT_BIT), INFINITY_BITS - 2 * IMPLICIT_BIT);
    real inverse = from_bits(2 * ONE_BITS - power);
    return pick(small == INFINITE, small, root_of_squares(large * inverse, small * inverse) * from_bits(power));
}

BUILTIN real __clc_hypot(real x, real y)
{
    real large = from_bits(maximum(abs_bits(x), abs_bits(y))), small = from_bits(minimum(abs_bits(x), abs_bits(y)));
    bool is_ordinary = is_within(large, power_of_two(EXPONENT_MIN / 2 + PRECISION), power_of_two(EXPONENT_BIAS / 2));
    return IF_ORDINARY(is_ordinary, root_of_squares(large, small), any_hypot(large, small));
}
