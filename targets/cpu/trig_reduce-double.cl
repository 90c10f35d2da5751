// Double's circular functions, with a loop around the reduction of huge arguments: CPU runtimes run both sides of a
// plain branch in vector code, but they skip a loop that no lane enters. The loop runs at most once. sin, cos and
// tan have the formulas of sine.h, and sincos the generic ones.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   sin: double 0.81 ULP at -0x1.5fd9df0535f99p+3, sampled.
//   cos: double 0.83 ULP at 0x1.aedd369e079fdp-28, sampled.
//   sincos: double 0.72 ULP at -0x1.83a490a8a70c6p+39, sampled.
//   tan: double 0.80 ULP at 0x1.5d3c60cdf8beep+34, sampled.
#include "trig_reduce.h"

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

// sin(a + quadrants pi / 2), from its reduction for a short angle.
HELPER real sine_of_any(real a, bits quadrants, half_turn t)
{
    while (RARELY(is_huge(a))) {
        quadrant q = payne_hanek_reduce(a);
        half_turn huge = to_half_turn((quadrant){q.r, q.n + quadrants});
        t = (half_turn){pick_pair(is_huge(a), huge.r, t.r), pick(is_huge(a), huge.sign, t.sign)};
        a = t.r.hi;
    }
    return sine_of(t);
}

BUILTIN real __clc_sin(real x)
{
    return xor_sign(sine_of_any(magnitude(x), 0, reduce_for_sine(magnitude(x))), sign_bit(x));
}

BUILTIN real __clc_cos(real x)
{
    return sine_of_any(magnitude(x), 1, reduce_for_cosine(magnitude(x)));
}

BUILTIN real __clc_tan(real x)
{
    return xor_sign(tangent_of(trig_reduce(x)), sign_bit(x));
}
