// What rounds to an integer, from the device's own rint, trunc, floor and ceil. The results are those of generic/.
#include <clc/primitives.h>
#include <clc/rounding.h>

NATIVE real rint(real x);
NATIVE real trunc(real x);
NATIVE real floor(real x);
NATIVE real ceil(real x);

// trunc(x + h), with h the number just below 1/2 and of the sign of x. generic/math/rounding.cl says why.
EXPORT real __clc_round(real x)
{
    return trunc(x + from_bits((to_bits(0.5) - 1) | sign_bit(x)));
}

EXPORT real __clc_modf(real x, private real *integral)
{
    *integral = trunc(x);
    return copy_sign(pick(magnitude(x) == INFINITE, 0, x - *integral), sign_bit(x));
}

EXPORT real __clc_fract(real x, private real *integral)
{
    // min(x - floor x, the number just below 1). A zero or an infinity gives a zero of its sign.
    const real most = 1 - power_of_two(-PRECISION);
    *integral = floor(x);
    real rest = x - *integral;
    return pick((x == 0) | (magnitude(x) == INFINITE), copy_sign(0, sign_bit(x)), pick(most < rest, most, rest));
}

// The linker passes a constant mode, so a driver keeps one of these. The conversion that follows truncates by itself.
HELPER real round_in_mode(real x, int mode)
{
    return pick(mode == TO_NEAREST_EVEN, rint(x),
                pick(mode == TOWARD_POSITIVE, ceil(x), pick(mode == TOWARD_NEGATIVE, floor(x), x)));
}

#define TO_NARROW(type, low, high)                                                                                     \
    EXPORT type __clc_round_to_##type(real x, int mode)                                                                \
    {                                                                                                                  \
        return (int)round_in_mode(saturate(x, low, high), mode);                                                       \
    }

EACH_NARROW_TYPE(TO_NARROW)

// The range is [low, 2^digits). Its largest integer may be no real, so the real next below 2^digits stands in, and
// whatever is beyond that is mended afterwards.
#define TO_WIDE(type, low, digits)                                                                                     \
    EXPORT type __clc_round_to_##type(real x, int mode)                                                                \
    {                                                                                                                  \
        const real most = from_bits(to_bits(power_of_two(digits)) - 1);                                                \
        real rounded = round_in_mode(x, mode);                                                                         \
        type n = (type)saturate(rounded, low, most);                                                                   \
        return digits < PRECISION ? n : pick(rounded > most, (type)(~0UL >> (64 - digits)), n);                        \
    }

TO_WIDE(int, -0x1p31, 31)
TO_WIDE(uint, 0, 32)
TO_WIDE(long, -0x1p63, 63)
TO_WIDE(ulong, 0, 64)
