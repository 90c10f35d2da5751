// Float's mix and smoothstep in double.
#include <clc/pair.h>

EXPORT float __clc_mix(float x, float y, float a)
{
    // The difference has a low part only if x and y are far apart, or a NaN for one if they are not finite.
    pair step = two_sum(y, -x);
    double sum = fma(step.hi, (double)a, (double)x);
    return (float)pick(is_ordinary(step.lo) && is_finite(a), fma(step.lo, (double)a, sum), sum);
}

EXPORT float __clc_smoothstep(float low, float high, float x)
{
    double t = ((double)x - low) / ((double)high - low);
    return (float)pick(low < x, pick(x < high, t * t * fma(t, -2.0, 3.0), 1), 0);
}
