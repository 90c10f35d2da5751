// sin, cos and tan. trig_reduce.h finds |x| = n pi / 2 + r, with r a pair and |r| about pi / 4 at most: by Cody and
// Waite's method, or for a huge x by Payne and Hanek's. Then n modulo 4 chooses among the polynomials of trig.h.
#include "trig_reduce.h"

REPLACEABLE quadrant trig_reduce(real x)
{
    real a = magnitude(x);
    quadrant q = cody_waite_reduce(a);
#if !CLC_HALF
    if (RARELY(is_huge(a)))
        q = pick_quadrant(is_huge(a), payne_hanek_reduce(a), q);
#endif
    return q;
}

BUILTIN real __clc_sin(real x)
{
    return odd_extension(x, sin_in_quadrant(trig_reduce(x), 0));
}

BUILTIN real __clc_cos(real x)
{
    return sin_in_quadrant(trig_reduce(x), 1);
}

BUILTIN real __clc_sincos(real x, private real *cosine)
{
    quadrant q = trig_reduce(x);
    *cosine = sin_in_quadrant(q, 1);
    return odd_extension(x, sin_in_quadrant(q, 0));
}

BUILTIN real __clc_tan(real x)
{
    return odd_extension(x, tan_in_quadrant(trig_reduce(x)));
}
