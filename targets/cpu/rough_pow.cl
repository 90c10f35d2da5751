// The cheap powers. Getting every exact case right in float costs as much as the whole function does in double, unless
// the target can skip the special cases.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   half_powr: float 0.54 ULP at (0x1.fd278ep-1, 0x1.b7ac26p+13), sampled.
//   native_powr: float 0.54 ULP at (0x1.ca7a32p-1, -0x1.8e4448p+9), sampled.
#include "generic/relaxed/powers.h"

EXPORT float wide_power(float x, float y);

// Whether x is positive and normal, and x^y is far from both ends of the range.
HELPER bool is_ordinary_power(float x, float y)
{
    return is_positive_normal(x) & (magnitude(y * fair_log2_of(unpack_normal(x, SQRT_HALF))) < 120);
}

HELPER float ordinary_power(float x, float y)
{
    scaled power = split_power(unpack_normal(x, SQRT_HALF), y, true);
    return from_bits(to_bits(power.m) + ((uint)power.e << FRACTION_BITS));
}

HELPER float cheap_powr(float x, float y)
{
    return IF_ORDINARY(is_ordinary_power(x, y), ordinary_power(x, y), powr_special(x, y, wide_power(x, y)));
}

EXPORT float __clc_half_powr(float x, float y)
{
    return cheap_powr(x, y);
}

EXPORT float __clc_native_powr(float x, float y)
{
    return cheap_powr(x, y);
}

EXPORT float __clc_relaxed_powr(float x, float y)
{
    return cheap_powr(x, y);
}

// For a constant y of 2, a compiler keeps only the product.
EXPORT float __clc_relaxed_pow(float x, float y)
{
    bool is_square = y == 2;
    return pick(
        is_square, x * x,
        IF_ORDINARY(is_square | is_ordinary_power(x, y), ordinary_power(x, y), pow_special(x, y, wide_power(x, y))));
}
