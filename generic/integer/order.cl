// Choosing by size, and distances.
#include <clc/integer.h>

EXPORT sword __clc_s_min(sword x, sword y)
{
    return pick(x < y, x, y);
}

EXPORT uword __clc_u_min(uword x, uword y)
{
    return pick(x < y, x, y);
}

EXPORT sword __clc_s_max(sword x, sword y)
{
    return pick(x > y, x, y);
}

EXPORT uword __clc_u_max(uword x, uword y)
{
    return pick(x > y, x, y);
}

EXPORT sword __clc_s_clamp(sword x, sword low, sword high)
{
    return __clc_s_min(__clc_s_max(x, low), high);
}

EXPORT uword __clc_u_clamp(uword x, uword low, uword high)
{
    return __clc_u_min(__clc_u_max(x, low), high);
}

EXPORT uword __clc_s_abs(sword x)
{
    return magnitude(x);
}

EXPORT uword __clc_u_abs(uword x)
{
    return x;
}

EXPORT uword __clc_s_abs_diff(sword x, sword y)
{
    return (uword)__clc_s_max(x, y) - (uword)__clc_s_min(x, y);
}

EXPORT uword __clc_u_abs_diff(uword x, uword y)
{
    return __clc_u_max(x, y) - __clc_u_min(x, y);
}
