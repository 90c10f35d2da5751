// Float's geometric functions in double, where a product of floats is exact and cannot overflow or underflow.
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
