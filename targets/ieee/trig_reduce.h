// The generic reduction for the circular functions, with a loop in the place of its branch: CPU runtimes run both sides
// of a plain branch in vector code, but they skip a loop that no lane enters. The loop runs at most once.
#include "generic/math/trig_reduce.h"

REPLACEABLE quadrant trig_reduce(real x)
{
    real a = magnitude(x);
    quadrant q = cody_waite_reduce(a);
    while (RARELY(is_huge(a))) {
        q = pick_quadrant(is_huge(a), payne_hanek_reduce(a), q);
        a = q.r.hi;
    }
    return q;
}
