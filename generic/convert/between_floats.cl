// Conversions between floating formats. A half travels as its bits, so a device needs no Float16 to load or store one.
#include <clc/exponent.h>
#include <clc/rounding.h>

#if CLC_FLOAT
#include <clc/half_bits.h>
#endif

// x rounded to the format: its fraction moves to the top of the word, under its implicit bit, for round_to().
// A NaN becomes quiet and keeps the top of its payload.
HELPER bits narrow(format f, real x, int mode)
{
    const int exponent_bits = WIDTH - PRECISION;
    bits m = to_bits(x) << exponent_bits & ~SIGN_BIT;
    bits implicit = pick(abs_bits(x) >= (sbits)IMPLICIT_BIT, SIGN_BIT, 0);
    bits finite = round_to(f, m | implicit, exponent_of(x), is_negative(x), mode);
    bits payload = pick(is_nan(x), (m | SIGN_BIT >> 1) >> (WIDTH - 1 - f.fraction_bits), 0);
    return pick(is_finite(x), finite, infinity_in(f) | payload) | sign_in(f, is_negative(x));
}

// Exact. A normal number moves its fields and changes its bias; the top exponent, 2 bias + 1, changes twice as much.
// A subnormal is its fraction times 2^(1 - bias - fraction_bits), and is normal here.
HELPER real widen(format f, uint narrow_bits)
{
    const int infinity = infinity_in(f), bias = infinity >> f.fraction_bits >> 1;
    int abs_x = narrow_bits & ((uint)sign_in(f, true) - 1);
    bits rebias = (bits)(EXPONENT_BIAS - bias) << FRACTION_BITS;
    bits normal = ((bits)abs_x << (FRACTION_BITS - f.fraction_bits)) + pick(abs_x >= infinity, 2 * rebias, rebias);
    bits subnormal = to_bits((real)abs_x * power_of_two(1 - bias - f.fraction_bits));
    bits sign = (bits)(narrow_bits >> (f.width - 1)) << (WIDTH - 1);
    return from_bits(pick(abs_x >> f.fraction_bits == 0, subnormal, normal) | sign);
}

EXPORT ushort __clc_narrow_to_half(real x, int mode)
{
#if CLC_FLOAT
    uint nearest = nearest_half_bits(x) | pick(is_nan(x), (to_bits(x) & FRACTION_MASK) >> EXTRA_BITS, 0);
    return pick(mode == TO_NEAREST_EVEN, nearest, narrow(HALF_FORMAT, x, mode));
#else
    return narrow(HALF_FORMAT, x, mode);
#endif
}

#if CLC_FLOAT

EXPORT float __clc_widen_to_float(ushort x)
{
    return widen(HALF_FORMAT, x);
}

#else

EXPORT uint __clc_narrow_to_float(double x, int mode)
{
    return narrow(FLOAT_FORMAT, x, mode);
}

EXPORT double __clc_widen_to_double(ushort x)
{
    return widen(HALF_FORMAT, x);
}

EXPORT double __clc_widen_to_double(uint x)
{
    return widen(FLOAT_FORMAT, x);
}

#endif
