// The generic reduction for double's circular functions, with a loop in the place of its branch: CPU runtimes run both
// sides of a plain branch in vector code, but they skip a loop that no lane enters. The loop runs at most once.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   sin: double 0.71 ULP at -0x1.3581e976acf5ep+18, sampled.
//   cos: double 0.71 ULP at 0x1.abdec4fb55a8bp+13, sampled.
//   sincos: double 0.72 ULP at -0x1.83a490a8a70c6p+39, sampled.
//   tan: double 0.68 ULP at 0x1.274fb491d83a3p+5, sampled.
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
