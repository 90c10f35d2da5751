// fma with gradual underflow, from the instruction of a device that may flush. The smaller factor and the term are
// taken 2^4P times as large, where no step is subnormal. If that overflows, a subnormal counts only by its sign.
#include <clc/flushing.h>
#include <clc/primitives.h>

#define FACTOR power_of_two(4 * PRECISION)
// The images of the least normal number and of half the least subnormal one.
#define LEAST_NORMAL power_of_two(EXPONENT_MIN + 4 * PRECISION)
#define HALF_STEP power_of_two(EXPONENT_MIN + 3 * PRECISION)

HELPER real enlarged(real x)
{
    return raised_if_subnormal(x) * pick(has_zero_exponent(x), LEAST_NORMAL, FACTOR);
}

// x, or for a subnormal x the least normal number of its sign.
HELPER real lifted(real x)
{
    return pick((to_bits(x) << 1) - 1 < 2 * IMPLICIT_BIT - 1, from_bits(sign_bit(x) | IMPLICIT_BIT), x);
}

// The fraction field of the subnormal whose image is a b + c. `y` is that sum rounded, which misleads only on a tie.
// There y and c are multiples of HALF_STEP, and so is a larger p, which makes each difference exact.
HELPER bits subnormal_bits(real a, real b, real c, real y)
{
    real p = a * b;
    real excess = pick(magnitude(p) > LEAST_NORMAL, (c + p) - y, (c - y) + p) + fma(a, b, -p);
    bool is_tie = magnitude((magnitude(y) + LEAST_NORMAL) - LEAST_NORMAL - magnitude(y)) == HALF_STEP;
    real decided = pick(is_tie & (excess != 0), y + copy_sign(HALF_STEP, sign_bit(excess)), y);
    return to_bits(magnitude(decided) + LEAST_NORMAL) - to_bits(LEAST_NORMAL);
}

BUILTIN real __clc_fma(real a, real b, real c)
{
    bool is_ordered = abs_bits(a) < abs_bits(b);
    real smaller = pick(is_ordered, a, b), larger = lifted(pick(is_ordered, b, a));
    real y = fma(enlarged(smaller), larger, enlarged(c));
    // A product that is still flushed may have lost its sign.
    bits sign = pick((enlarged(c) == 0) & (enlarged(smaller) != 0), sign_bit(a) ^ sign_bit(b), sign_bit(y));
    real tiny = from_bits(subnormal_bits(enlarged(smaller), larger, enlarged(c), y) | sign);
    return pick(is_finite(y), pick(magnitude(y) < LEAST_NORMAL, tiny, y * (1 / FACTOR)),
                fma(lifted(smaller), larger, lifted(c)));
}
