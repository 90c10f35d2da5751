// fast_length, fast_distance and fast_normalize: the plain sum of squares, with subnormals, and the root of rough.h.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   fast_length: float 76.44 ULP at (-0x1.68964p-3, -0x1.dbca5ap+2, 0x1.dc93aap-1, 0x1.e06cb6p+0), sampled.
//   fast_distance: float 76.49 ULP at (-0x1.1d587ep-6, 0x1.250c4p+0, -0x1.d2e45p-1, 0x1.be16d2p-21, -0x1.e9e73p+6,
//       -0x1.502a5cp-17), sampled.
//   fast_normalize: float 81.14 ULP at (-0x1.9afc26p-2, -0x1.5cbd2ep-27, -0x1.36deaap-9, 0x1.db9dp-8), sampled.
#include "../geometric/vectors.h"
#include "rough.h"

HELPER float sum_of_squares(real4 v, int lanes)
{
    float sum = gradual_product(v.x, v.x);
    FOR_LANES (i, lanes - 1)
        sum = gradual_madd(v[i + 1], v[i + 1], sum);
    return sum;
}

HELPER float fast_length_of(real4 v, int lanes)
{
    return rough_sqrt(sum_of_squares(v, lanes));
}

// A difference that flushing changes is below 2^-100, so its square is 0 either way.
HELPER float fast_distance_of(real4 p, real4 q, int lanes)
{
    return fast_length_of(p - q, lanes);
}

HELPER real4 fast_direction_of(real4 v, int lanes)
{
    float sum = sum_of_squares(v, lanes);
    float inverse = pick(is_zero_or_subnormal(sum), 1, rough_rsqrt(sum));
    if (GRADUAL_UNDERFLOW)
        return v * inverse;
    FOR_LANES (i, lanes)
        v[i] = gradual_product(v[i], inverse);
    return v;
}

EACH_WIDTH(SCALAR_OF_VECTOR, __clc_fast_length, fast_length_of)
EACH_WIDTH(SCALAR_OF_VECTORS, __clc_fast_distance, fast_distance_of)
EACH_WIDTH(VECTOR_OF_VECTOR, __clc_fast_normalize, fast_direction_of)
