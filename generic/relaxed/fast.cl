// fast_length, fast_distance and fast_normalize: the plain sum of squares and a rough root.
#include "../geometric/vectors.h"
#include "rough.h"

// Small vectors are enlarged by this, so that a flushed square does not count.
HELPER float enlargement(real4 v, int lanes)
{
    return CLC_SUBNORMALS ? 1 : pick(size_of(largest(v, lanes)) < size_of(0x1p-32), 0x1p40, 1);
}

// Zero where the plain sum is surely below the normal numbers.
HELPER float sum_of_squares(real4 v, int lanes)
{
    float sum = 0, factor = enlargement(v, lanes);
    FOR_LANES (i, lanes)
        sum = madd(v[i] * factor, v[i] * factor, sum);
    return CLC_SUBNORMALS ? sum : pick(size_of(largest(v, lanes)) < size_of(0x1p-65), 0, sum);
}

HELPER float fast_length_of(real4 v, int lanes)
{
    return rough_sqrt(sum_of_squares(v, lanes)) * power_of_two(-exponent_of(enlargement(v, lanes)));
}

HELPER float fast_distance_of(real4 p, real4 q, int lanes)
{
    return fast_length_of(p - q, lanes);
}

HELPER real4 fast_direction_of(real4 v, int lanes)
{
    float sum = sum_of_squares(v, lanes);
    float inverse = rough_rsqrt(sum) * enlargement(v, lanes);
    FOR_LANES (i, lanes)
        v[i] = pick(is_below_normal(sum), v[i], flushed(flushed(v[i]) * inverse));
    return v;
}

EACH_WIDTH(SCALAR_OF_VECTOR, __clc_fast_length, fast_length_of)
EACH_WIDTH(SCALAR_OF_VECTORS, __clc_fast_distance, fast_distance_of)
EACH_WIDTH(VECTOR_OF_VECTOR, __clc_fast_normalize, fast_direction_of)
