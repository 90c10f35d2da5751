#include "trig_reduce.h"

REPLACEABLE quadrant trig_reduce(real x)
{
    real a = magnitude(x);
    quadrant q = reduce_moderate(a);
#if !CLC_HALF
    if (RARELY(is_huge(a)))
        q = choose(is_huge(a), reduce_huge(a), q);
#endif
    return q;
}

BUILTIN real __clc_sin(real x)
{
    return odd_result(x, sin_in_quadrant(trig_reduce(x), 0));
}

BUILTIN real __clc_cos(real x)
{
    return sin_in_quadrant(trig_reduce(x), 1);
}

BUILTIN real __clc_sincos(real x, private real *cosine)
{
    quadrant q = trig_reduce(x);
    *cosine = sin_in_quadrant(q, 1);
    return odd_result(x, sin_in_quadrant(q, 0));
}

BUILTIN real __clc_tan(real x)
{
    return odd_result(x, tan_in_quadrant(trig_reduce(x)));
}
