// Sums that do not wrap: saturated, or halved.
#include <clc/integer.h>

EXPORT uword __clc_u_add_sat(uword x, uword y)
{
    uword sum = x + y;
    return pick(sum < x, ALL_BITS, sum);
}

EXPORT uword __clc_u_sub_sat(uword x, uword y)
{
    return pick(x < y, 0, x - y);
}

// A sum has wrapped when its sign is that of neither term.
EXPORT uword __clc_s_add_sat(uword x, uword y)
{
    uword sum = x + y;
    return pick(has_top_bit((sum ^ x) & (sum ^ y)), signed_limit(x), sum);
}

EXPORT uword __clc_s_sub_sat(uword x, uword y)
{
    uword difference = x - y;
    return pick(has_top_bit((x ^ y) & (x ^ difference)), signed_limit(x), difference);
}

// x + y = 2 (x & y) + (x ^ y) = 2 (x | y) - (x ^ y).
EXPORT uword __clc_u_hadd(uword x, uword y)
{
    return (x & y) + ((x ^ y) >> 1);
}

EXPORT sword __clc_s_hadd(sword x, sword y)
{
    return (x & y) + ((x ^ y) >> 1);
}

EXPORT uword __clc_u_rhadd(uword x, uword y)
{
    return (x | y) - ((x ^ y) >> 1);
}

EXPORT sword __clc_s_rhadd(sword x, sword y)
{
    return (x | y) - ((x ^ y) >> 1);
}
