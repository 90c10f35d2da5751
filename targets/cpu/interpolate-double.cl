// Float's mix and smoothstep in double: x + (y - x) a, and t^2 (3 - 2t) with t = (x - low) / (high - low).
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   mix: float 0.51 ULP at (0x1.0b5e56p+75, 0x1.7ffffap+23, 0x1p-2), sampled.
//   smoothstep: float 0.51 ULP at (-0x1.ffff3cp-14, -0x1.071b02p+64, -0x1.071b02p+40), sampled.
#include <clc/pair.h>

EXPORT float __clc_mix(float x, float y, float a)
{
    // y - x = hi + lo exactly. lo is 0 unless x and y are far apart, and a NaN if they are not finite.
    pair step = two_sum(y, -x);
    double sum = fma(step.hi, (double)a, (double)x);
    return (float)pick(is_finite_nonzero(step.lo) && is_finite(a), fma(step.lo, (double)a, sum), sum);
}

EXPORT float __clc_smoothstep(float low, float high, float x)
{
    double t = ((double)x - low) / ((double)high - low);
    // t is a NaN if the first edge is infinite, and then x may still be past the second.
    bool is_past = (t >= 1) | ((low < high) & (x >= high)) | ((high < low) & (x <= high));
    return pick(is_past, 1.0f, (float)pick(t > 0, t * t * fma(t, -2.0, 3.0), 0));
}
