// sin, cos and tan. trig_reduce.h finds |x| = n pi / 2 + r, with r a pair and |r| about pi / 4 at most: by Cody and
// Waite's method, or for a huge x by Payne and Hanek's. Then n modulo 4 chooses among the polynomials of trig.h.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   sin: float 0.81 ULP at 0x1.416d3ep+91, of all inputs; double 0.79 ULP at 0x1.7091c5a51f4ep+22, sampled.
//   cos: float 0.82 ULP at 0x1.cc4b18p+59, of all inputs; double 0.78 ULP at 0x1.2d97c781e80d9p+1, sampled.
//   sincos: float 0.82 ULP at 0x1.cc4b18p+59, of all inputs; double 0.79 ULP at 0x1.bf945245cdfdcp+11, sampled.
//   tan: float 0.71 ULP at 0x1.1f7b06p+81, of all inputs; double 0.67 ULP at 0x1.691638e4ef6a5p+10, sampled.
#include "trig_reduce.h"

#if !CLC_HALF
// r.hi, r.lo and n modulo 4. As a call it is compiled once for a program, and Intel's runtime skips it in vector code.
SLOW_PATH real4 reduce_huge(real a)
{
    quadrant q = payne_hanek_reduce(a);
    return (real4){q.r.hi, q.r.lo, from_bits(q.n | ONE_BITS), 0};
}
#endif

REPLACEABLE quadrant trig_reduce(real x)
{
    real a = magnitude(x);
    quadrant q = cody_waite_reduce(a);
#if !CLC_HALF
    if (RARELY(is_huge(a))) {
        real4 huge = reduce_huge(a);
        q = pick_quadrant(is_huge(a), (quadrant){{huge.x, huge.y}, to_bits(huge.z)}, q);
    }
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
