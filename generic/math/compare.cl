// Choosing between two numbers, and fdim, their difference if that is positive. Comparisons and the difference keep
// subnormals on any device. In a choice a NaN loses to a number, and of equal ones x is taken.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   fmax, fmin, maxmag, minmag: exact.
//   fdim: correctly rounded.
#include <clc/primitives.h>

// y if x is a NaN, and otherwise y or x as `takes_y` says. A CPU has one instruction for the inner choice.
HELPER real number_among(real x, real y, bool takes_y)
{
    return CLC_HAS_SUBNORMALS ? pick(x != x, y, pick(takes_y, y, x)) : pick(takes_y || is_nan(x), y, x);
}

BUILTIN real __clc_fmax(real x, real y)
{
    return number_among(x, y, is_less(x, y));
}

BUILTIN real __clc_fmin(real x, real y)
{
    return number_among(x, y, is_less(y, x));
}

BUILTIN real __clc_maxmag(real x, real y)
{
    real a = magnitude(x), b = magnitude(y);
    return pick(is_less(b, a), x, pick(is_less(a, b), y, __clc_fmax(x, y)));
}

BUILTIN real __clc_minmag(real x, real y)
{
    real a = magnitude(x), b = magnitude(y);
    return pick(is_less(a, b), x, pick(is_less(b, a), y, __clc_fmin(x, y)));
}

BUILTIN real __clc_fdim(real x, real y)
{
    return pick(is_nan(x) || is_nan(y), NOT_A_NUMBER, pick(is_less(y, x), gradual_sum(x, xor_sign(y, SIGN_BIT)), 0));
}
