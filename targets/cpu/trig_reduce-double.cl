// CPU runtimes run both sides of a plain branch in vector code, but they skip a loop that no lane enters.
#include "generic/math/trig_reduce.h"

REPLACEABLE quadrant trig_reduce(real x)
{
    real a = magnitude(x);
    quadrant q = reduce_moderate(a);
    while (RARELY(is_huge(a))) {
        q = choose(is_huge(a), reduce_huge(a), q);
        a = q.r.hi;
    }
    return q;
}
