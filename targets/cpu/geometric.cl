// Float's geometric functions in double, where a product of floats is exact and cannot overflow or underflow.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   length: float 0.51 ULP at (-0x1.fffffep+23, -0x1.3988ep-2, -0x1p+13), sampled.
//   distance: float 0.51 ULP at (-0x1.ffe5e4p+31, -0x1.de69c6p+1, -0x1.2390d8p+7, 0x1.74ce6p+5, 0x1.001afp+32,
//       -0x1.0608fp-12, 0x1.5f6e5ep+3, -0x1.5e983cp+5), sampled.
//   normalize: float 0.51 ULP at (-0x1.fffffcp+23, 0x1.015594p-22, 0x1.6b733cp+0, -0x1.7ffffep-1), sampled.
//   cross: float 0.51 ULP at (-0x1.2d97c8p+1, 0x1.9d7d0ep+5, 0x1p-25, 0x1p-23, -0x1.fffffcp-1, -0x1.6p+4), sampled.
#include "generic/geometric/vectors.h"

#pragma OPENCL EXTENSION cl_khr_fp64 : enable

typedef double double4 VECTOR(4);

NATIVE double sqrt(double x);

HELPER double4 widened(real4 v)
{
    return __builtin_convertvector(v, double4);
}

HELPER double wide_length(double4 v, int lanes)
{
    double4 z = v * v;
    return sqrt(lanes == 1 ? z.x : lanes == 2 ? z.x + z.y : lanes == 3 ? (z.x + z.z) + z.y : (z.x + z.z) + (z.y + z.w));
}

REPLACEABLE float length_of(real4 v, int lanes)
{
    return lanes == 1 ? magnitude(v.x) : (float)wide_length(widened(v), lanes);
}

REPLACEABLE float distance_of(real4 p, real4 q, int lanes)
{
    return (float)wide_length(widened(p) - widened(q), lanes);
}

REPLACEABLE real4 direction_of(real4 v, int lanes)
{
    // Beside this stand-in for an infinity, every float has a quotient that rounds to zero. A NaN stays one.
    const double huge = (double)0x1p125f * 0x1p125f * 0x1p125f;
    double w[4], z[4];
    FOR_LANES (i, lanes) {
        double raised = -huge > (double)v[i] ? -huge : (double)v[i];
        w[i] = huge < raised ? huge : raised;
        z[i] = w[i] * w[i];
    }
    double length = sqrt(lanes == 1   ? z[0]
                         : lanes == 2 ? z[0] + z[1]
                         : lanes == 3 ? (z[0] + z[2]) + z[1]
                                      : (z[0] + z[2]) + (z[1] + z[3]));

    // Only zeros are shorter than 2^-149. Any finite factor leaves them as they are.
    const double least = (double)0x1p-100f * 0x1p-100f;
    double factor = 1 / (least > length ? least : length);
    FOR_LANES (i, lanes)
        v[i] = (float)(w[i] * factor);
    return v;
}

REPLACEABLE real4 cross_of(real4 p, real4 q)
{
    double4 a = widened(p), b = widened(q);
    return __builtin_convertvector(a.yzxw * b.zxyw - a.zxyw * b.yzxw, real4);
}
