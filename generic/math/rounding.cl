// Rounding to an integer, and the parts on either side of the point. All are exact, and keep the sign of zero.
#include <clc/bits.h>

BUILTIN real __clc_trunc(real x)
{
    whole e = exponent_of(x);
    bits fraction = FRACTION_MASK >> bound(e, 0, FRACTION_BITS);
    return from_bits(to_bits(x) & pick(e < 0, SIGN_BIT, ~fraction));
}

// The integer next to x that is further from zero, if x is none and has that sign; otherwise x cut off.
HELPER real away_if(real x, bool negative)
{
    real cut = __clc_trunc(x);
    return pick(is_negative(x) == negative && to_bits(cut) != to_bits(x), cut + (negative ? -1 : 1), cut);
}

BUILTIN real __clc_floor(real x)
{
    return away_if(x, true);
}

BUILTIN real __clc_ceil(real x)
{
    return away_if(x, false);
}

BUILTIN real __clc_rint(real x)
{
    // The sum is never negative. Mesa 25.0 compiles with_sign() wrongly here.
    real whole_part = (magnitude(x) + INTEGRAL) - INTEGRAL;
    return pick(size_of(x) < size_of(INTEGRAL), from_bits(to_bits(whole_part) | sign_of(x)), x);
}

BUILTIN real __clc_round(real x)
{
    // With 1/2 itself, the number just below it would be carried up to 1.
    return with_sign(__clc_trunc(magnitude(x) + from_bits(to_bits(0.5) - 1)), sign_of(x));
}

BUILTIN real __clc_modf(real x, private real *integral)
{
    real cut = __clc_trunc(x);
    *integral = cut;
    return pick(is_zero(cut) || is_nan(x), x, with_sign(pick(is_finite(x), x - cut, 0), sign_of(x)));
}

BUILTIN real __clc_fract(real x, private real *integral)
{
    // A tiny negative x must not round up to 1.
    real below = __clc_floor(x);
    real rest = capped(x - below, 1 - power_of_two(-RESULT_PRECISION));
    *integral = below;
    return pick(is_zero(below) || is_nan(x), x, pick(is_finite(x), rest, with_sign(0, sign_of(x))));
}
