#include "trig_reduce.h"

// An odd function of x, from its value at |x|.
HELPER real odd_trig_special(real x, real y)
{
    return pick(is_finite(x), pick(is_tiny(x), x, flip(y, sign_of(x))), NOT_A_NUMBER);
}

BUILTIN real __clc_sin(real x)
{
    return odd_trig_special(x, sin_in_quadrant(trig_reduce(x), 0));
}

BUILTIN real __clc_cos(real x)
{
    return pick(is_finite(x), sin_in_quadrant(trig_reduce(x), 1), NOT_A_NUMBER);
}

BUILTIN real __clc_sincos(real x, private real *cosine)
{
    quadrant q = trig_reduce(x);
    *cosine = pick(is_finite(x), sin_in_quadrant(q, 1), NOT_A_NUMBER);
    return odd_trig_special(x, sin_in_quadrant(q, 0));
}

BUILTIN real __clc_tan(real x)
{
    return odd_trig_special(x, tan_in_quadrant(trig_reduce(x)));
}
