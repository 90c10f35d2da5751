// fast_length, fast_distance and fast_normalize: the plain sum of squares and a rough root.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   fast_length: float 76.44 ULP at (-0x1.68964p-3, -0x1.dbca5ap+2, 0x1.dc93aap-1, 0x1.e06cb6p+0), sampled.
//   fast_distance: float 76.49 ULP at (-0x1.1d587ep-6, 0x1.250c4p+0, -0x1.d2e45p-1, 0x1.be16d2p-21, -0x1.e9e73p+6,
//       -0x1.502a5cp-17), sampled.
//   fast_normalize: float 81.14 ULP at (-0x1.9afc26p-2, -0x1.5cbd2ep-27, -0x1.36deaap-9, 0x1.db9dp-8), sampled.
#include "../geometric/vectors.h"
#include "rough.h"

// A flushed square is below 2^-126, which does not count beside one of 2^-64 or more. A vector with no lane that large
// is multiplied by 2^40, which takes the largest square from [2^-130, 2^-64) to [2^-50, 2^16).
HELPER float upscale_factor(real4 v, int lanes)
{
    return CLC_SUBNORMALS ? 1 : pick(abs_bits(max_abs(v, lanes)) < abs_bits(0x1p-32), 0x1p40, 1);
}

// The sum of the squares, scaled up. Zero if all lanes are below 2^-65, since the plain sum is then below 2^-128.
HELPER float sum_of_squares(real4 v, int lanes)
{
    float sum = 0, factor = upscale_factor(v, lanes);
    FOR_LANES (i, lanes)
        sum = madd(v[i] * factor, v[i] * factor, sum);
    return CLC_SUBNORMALS ? sum : pick(abs_bits(max_abs(v, lanes)) < abs_bits(0x1p-65), 0, sum);
}

HELPER float fast_length_of(real4 v, int lanes)
{
    return rough_sqrt(sum_of_squares(v, lanes)) * power_of_two(-exponent_of(upscale_factor(v, lanes)));
}

HELPER float fast_distance_of(real4 p, real4 q, int lanes)
{
    return fast_length_of(p - q, lanes);
}

HELPER real4 fast_direction_of(real4 v, int lanes)
{
    float sum = sum_of_squares(v, lanes);
    float inverse = rough_rsqrt(sum) * upscale_factor(v, lanes);
    FOR_LANES (i, lanes)
        v[i] = pick(is_zero_or_subnormal(sum), v[i], flush_if_device_may(flush_if_device_may(v[i]) * inverse));
    return v;
}

EACH_WIDTH(SCALAR_OF_VECTOR, __clc_fast_length, fast_length_of)
EACH_WIDTH(SCALAR_OF_VECTORS, __clc_fast_distance, fast_distance_of)
EACH_WIDTH(VECTOR_OF_VECTOR, __clc_fast_normalize, fast_direction_of)
