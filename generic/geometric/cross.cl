#include "vectors.h"
#include <clc/extended.h>

// a b - c d from the exact products, so that nothing is lost when they cancel.
REPLACEABLE real determinant(real a, real b, real c, real d)
{
    scaled_pair exact = add(multiply(extend(a), extend(b)), negate(multiply(extend(c), extend(d))));
    real plain = stand_in(a) * stand_in(b) - stand_in(c) * stand_in(d);
    return pick(is_finite(plain), pick(is_zero(exact.m.hi), plain, finish_far(exact)), plain);
}

BUILTIN real3 __clc_cross(real3 p, real3 q)
{
    return (real3){determinant(p.y, q.z, p.z, q.y), determinant(p.z, q.x, p.x, q.z), determinant(p.x, q.y, p.y, q.x)};
}

BUILTIN real4 __clc_cross(real4 p, real4 q)
{
    return padded(__clc_cross(p.xyz, q.xyz));
}
