// length, distance and normalize. The lanes are scaled so that the largest is near 1, so nothing overflows or
// underflows on the way.
#include "vectors.h"
#include <clc/extended.h>

// Not for a vector of zeros.
HELPER scaled_pair norm(private const scaled_pair *parts, int lanes)
{
    whole e = ZERO_EXPONENT;
    FOR_LANES (i, lanes)
        e = greatest(e, parts[i].e);
    pair sum;
    FOR_LANES (i, lanes) {
        pair part = aligned(parts[i], e), square = multiply(part, part);
        sum = i == 0 ? square : add(sum, square);
    }
    return (scaled_pair){square_root(sum), e};
}

HELPER scaled_pair norm(real4 v, int lanes)
{
    scaled_pair parts[4];
    FOR_LANES (i, lanes)
        parts[i] = extend(v[i]);
    return norm(parts, lanes);
}

REPLACEABLE real length_of(real4 v, int lanes)
{
    real size = largest(v, lanes);
    return lanes == 1 ? size : pick(is_ordinary(size), finish_far(norm(v, lanes)), size);
}

REPLACEABLE real distance_of(real4 p, real4 q, int lanes)
{
    // `kind` is zero, infinite or a NaN where the exact difference is.
    scaled_pair parts[4];
    real4 kind = 0;
    FOR_LANES (i, lanes) {
        parts[i] = difference(p[i], q[i]);
        kind[i] = pick(is_finite(p[i]) && is_finite(q[i]), parts[i].m.hi, stand_in(p[i]) - stand_in(q[i]));
    }
    real size = largest(kind, lanes);
    return pick(is_ordinary(size), finish_far(norm(parts, lanes)), size);
}

REPLACEABLE real4 direction_of(real4 v, int lanes)
{
    real size = largest(v, lanes);
    v = infinities_as_ones(v, lanes);
    scaled_pair length = norm(v, lanes);
    pair inverse = tighten(divide(exactly(1), length.m));
    FOR_LANES (i, lanes) {
        scaled u = unpack(v[i]);
        real part = flip(scale_far(rounded(multiply(inverse, u.m)), u.e - length.e), sign_of(v[i]));
        v[i] = pick(is_nan(size), size, pick(is_zero(v[i]), v[i], part));
    }
    return v;
}

EACH_WIDTH(SCALAR_OF_VECTOR, __clc_length, length_of)
EACH_WIDTH(SCALAR_OF_VECTORS, __clc_distance, distance_of)
EACH_WIDTH(VECTOR_OF_VECTOR, __clc_normalize, direction_of)
