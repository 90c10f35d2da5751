// fast_length, fast_distance and fast_normalize: the plain sum of squares, with subnormals, and the root of roots.h.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   fast_length: float 1.89 ULP at (-0x1.6bf3c4p+6, -0x1.d9b11ep-1, 0x1.c247a6p-3, -0x1.733f1cp+0), sampled.
//   fast_distance: float 2.37 ULP at (-0x1.6f2c3cp-12, 0x1.cd3b66p-18, -0x1.61ae62p-17, 0x1.c4ee0ep-22, -0x1.6f2cp-22,
//       0x1.cceab2p-28, -0x1.6ab4e6p-27, 0x1.c56b4ep-32), sampled.
//   fast_normalize: float 4.46 ULP at (0x1.bb5bf4p+4, 0x1.00fd36p+16, -0x1.1dd41ap+5, -0x1.fd8b3cp+3), sampled.
#include "../geometric/vectors.h"
#include "roots.h"

// A square that counts towards a normal sum must not be flushed, so a small vector is multiplied by 2^40 first.
HELPER sbits headroom(real4 v, int lanes)
{
    return MAY_FLUSH_STEPS ? pick(max_abs(v, lanes) < 0x1p-32f, 40, 0) : 0;
}

HELPER float sum_of_squares(real4 v, int lanes)
{
    float sum = gradual_product(v.x, v.x);
    FOR_LANES (i, lanes - 1)
        sum = gradual_madd(v[i + 1], v[i + 1], sum);
    return sum;
}

HELPER float fast_length_of(real4 v, int lanes)
{
    sbits n = headroom(v, lanes);
    return rough_sqrt(sum_of_squares(v * power_of_two(n), lanes)) * power_of_two(-n);
}

// A difference that flushing changes is below 2^-100, so its square is 0 either way.
HELPER float fast_distance_of(real4 p, real4 q, int lanes)
{
    return fast_length_of(p - q, lanes);
}

// For a v along an axis, v[i] / |v| must be +-1, but its roundings can leave it this near to 1, or above 1.
#define NEARLY_ONE (BY_NEAREST_STEPS ? 1 - 0x1p-24f : 1 - 0x1p-21f)

HELPER real4 fast_direction_of(real4 v, int lanes)
{
    sbits n = headroom(v, lanes);
    float sum = sum_of_squares(v * power_of_two(n), lanes);
    float inverse = pick(is_zero_or_subnormal(sum), 1, rough_rsqrt(sum) * power_of_two(n));
    real4 unit = v * inverse;
    FOR_LANES (i, lanes) {
        float lane = GRADUAL_UNDERFLOW ? unit[i] : gradual_product(v[i], inverse);
        unit[i] = pick(magnitude(lane) >= NEARLY_ONE, copy_sign(1, sign_bit(lane)), lane);
    }
    return unit;
}

EACH_WIDTH(SCALAR_OF_VECTOR, __clc_fast_length, fast_length_of)
EACH_WIDTH(SCALAR_OF_VECTORS, __clc_fast_distance, fast_distance_of)
EACH_WIDTH(VECTOR_OF_VECTOR, __clc_fast_normalize, fast_direction_of)
