// Rounding to an integer, and the parts on either side of the point. trunc clears the fraction bits that are worth less
// than 1, and the others build on it. All keep the sign of zero.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   trunc, floor, ceil, rint, round, modf: exact.
//   fract: correctly rounded.
#include <clc/bits.h>

BUILTIN real __clc_trunc(real x)
{
    sbits e = exponent_of(x);
    bits fraction = FRACTION_MASK >> clamped(e, 0, FRACTION_BITS);
    return from_bits(to_bits(x) & pick(e < 0, SIGN_BIT, ~fraction));
}

// trunc x, moved 1 away from zero if x has that sign and is no integer.
HELPER real round_away_if(real x, bool negative)
{
    real truncated = __clc_trunc(x);
    return pick(is_negative(x) == negative && to_bits(truncated) != to_bits(x), truncated + (negative ? -1 : 1),
                truncated);
}

BUILTIN real __clc_floor(real x)
{
    return round_away_if(x, true);
}

BUILTIN real __clc_ceil(real x)
{
    return round_away_if(x, false);
}

BUILTIN real __clc_rint(real x)
{
    // |x| + 2^(P - 1) has no fraction bits, so it rounds |x| to nearest, ties to even. The difference is never
    // negative, so the sign is simply set: Mesa 25.0 compiles copy_sign() wrongly here.
    real nearest = (magnitude(x) + INTEGER_THRESHOLD) - INTEGER_THRESHOLD;
    return pick(abs_bits(x) < abs_bits(INTEGER_THRESHOLD), from_bits(to_bits(nearest) | sign_bit(x)), x);
}

BUILTIN real __clc_round(real x)
{
    // round |x| = trunc(|x| + h), with h the number just below 1/2. A tie's sum still rounds up to the next integer.
    // With 1/2 itself, the sum for |x| = h would round up to 1 too.
    return copy_sign(__clc_trunc(magnitude(x) + from_bits(to_bits(0.5) - 1)), sign_bit(x));
}

BUILTIN real __clc_modf(real x, private real *integral)
{
    real truncated = __clc_trunc(x);
    *integral = truncated;
    return pick(is_zero(truncated) || is_nan(x), x, copy_sign(pick(is_finite(x), x - truncated, 0), sign_bit(x)));
}

BUILTIN real __clc_fract(real x, private real *integral)
{
    // min(x - floor x, the number just below 1), since the difference for a tiny negative x rounds up to 1.
    real below = __clc_floor(x);
    real rest = clamped_abs(x - below, 1 - power_of_two(-RESULT_PRECISION));
    *integral = below;
    return pick(is_zero(below) || is_nan(x), x, pick(is_finite(x), rest, copy_sign(0, sign_bit(x))));
}
