// Float's geometric functions in double, where a product of floats is exact and cannot overflow or underflow.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   length: float 0.51 ULP at (-0x1.fffffep+23, -0x1.1e3734p-2, -0x1p+13), sampled.
//   distance: float 0.51 ULP at (-0x1.ff9a34p+31, -0x1.15636p+2, -0x1.239026p+7, 0x1.7563bep+5, 0x1.0036p+32,
//       -0x1.03da5p-12, 0x1.5f8b6p+3, -0x1.5e915p+5), sampled.
//   normalize: float 0.51 ULP at (0x1.8fae24p+1, -0x1.7ffffep-1, 0x1.fffffcp+24), sampled.
//   cross: float 0.51 ULP at (-0x1.2d97c8p+1, 0x1.9d7d0ep+5, 0x1p-25, 0x1p-23, -0x1.fffffcp-1, -0x1.6p+4), sampled.
#include "generic/geometric/vectors.h"

#pragma OPENCL EXTENSION cl_khr_fp64 : enable

__attribute__((overloadable, const)) double sqrt(double x);

HELPER double wide_distance(real4 p, real4 q, int lanes)
{
    double sum = 0;
    FOR_LANES (i, lanes)
        sum += ((double)p[i] - q[i]) * ((double)p[i] - q[i]);
    return sqrt(sum);
}

REPLACEABLE float length_of(real4 v, int lanes)
{
    return lanes == 1 ? magnitude(v.x) : (float)wide_distance(v, 0, lanes);
}

REPLACEABLE float distance_of(real4 p, real4 q, int lanes)
{
    return (float)wide_distance(p, q, lanes);
}

REPLACEABLE real4 direction_of(real4 v, int lanes)
{
    bool zero = is_zero(max_abs(v, lanes));
    v = infinities_as_ones(v, lanes);
    double inverse = 1 / wide_distance(v, 0, lanes);
    FOR_LANES (i, lanes)
        v[i] = pick(zero, v[i], (float)(v[i] * inverse));
    return v;
}

REPLACEABLE float determinant(float a, float b, float c, float d)
{
    return (float)((double)a * b - (double)c * d);
}
