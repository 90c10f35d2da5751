#include "fmod.h"

BUILTIN real __clc_fmod(real x, real y)
{
    division d = long_division(x, y);
    return remainder_special(x, y, size_of(x) < size_of(y), scale(magnitude(d.rest), d.e));
}

BUILTIN real __clc_remquo(real x, real y, private int *quotient)
{
    // To the nearest quotient, and to the even one of two. The difference is exact.
    division d = long_division(x, y);
    bool up = (whole)(size_of(d.rest + d.rest) + (d.quotient & 1)) > size_of(d.divisor);
    real rest = pick(up, d.rest - d.divisor, magnitude(d.rest));

    int low_bits = (d.quotient + up) & 0x7f;
    *quotient = pick(is_ordinary(x) && is_ordinary(y), pick(sign_of(x) != sign_of(y), -low_bits, low_bits), 0);
    return remainder_special(x, y, size_of(x) < size_of(y) && !up, scale(rest, d.e));
}

BUILTIN real __clc_remainder(real x, real y)
{
    int quotient;
    return __clc_remquo(x, y, &quotient);
}
