// length(v) = 2^e sqrt(sum of (v[i] / 2^e)^2), in pairs, where e is the exponent of the largest lane: so nothing
// overflows or underflows on the way. distance takes the differences as pairs too, and normalize is v * (1 / length).
#include "vectors.h"
#include <clc/extended.h>

// The length, for a vector that is not all zeros.
HELPER scaled_pair norm(private const scaled_pair *parts, int lanes)
{
    sbits e = ZERO_EXPONENT;
    FOR_LANES (i, lanes)
        e = maximum(e, parts[i].e);
    pair sum;
    FOR_LANES (i, lanes) {
        pair part = align_to(parts[i], e), square = multiply(part, part);
        sum = i == 0 ? square : add(sum, square);
    }
    return (scaled_pair){pair_sqrt(sum), e};
}

HELPER scaled_pair norm(real4 v, int lanes)
{
    scaled_pair parts[4];
    FOR_LANES (i, lanes)
        parts[i] = to_scaled_pair(v[i]);
    return norm(parts, lanes);
}

REPLACEABLE real length_of(real4 v, int lanes)
{
    real largest = max_abs(v, lanes);
    return lanes == 1 ? largest : pick(is_finite_nonzero(largest), round_and_scale_any(norm(v, lanes)), largest);
}

REPLACEABLE real distance_of(real4 p, real4 q, int lanes)
{
    // `kind` is zero, infinite or a NaN where the exact difference is.
    scaled_pair parts[4];
    real4 kind = 0;
    FOR_LANES (i, lanes) {
        parts[i] = scaled_difference(p[i], q[i]);
        kind[i] =
            pick(is_finite(p[i]) && is_finite(q[i]), parts[i].m.hi, sign_or_special(p[i]) - sign_or_special(q[i]));
    }
    real largest = max_abs(kind, lanes);
    return pick(is_finite_nonzero(largest), round_and_scale_any(norm(parts, lanes)), largest);
}

REPLACEABLE real4 direction_of(real4 v, int lanes)
{
    real largest = max_abs(v, lanes);
    v = infinities_as_ones(v, lanes);
    scaled_pair length = norm(v, lanes);
    pair inverse = renormalize(divide(to_pair(1), length.m));
    FOR_LANES (i, lanes) {
        scaled u = unpack(v[i]);
        real part = xor_sign(scale_any(round_pair(multiply(inverse, u.m)), u.e - length.e), sign_bit(v[i]));
        v[i] = pick(is_nan(largest), largest, pick(is_zero(v[i]), v[i], part));
    }
    return v;
}

EACH_WIDTH(SCALAR_OF_VECTOR, __clc_length, length_of)
EACH_WIDTH(SCALAR_OF_VECTORS, __clc_distance, distance_of)
EACH_WIDTH(VECTOR_OF_VECTOR, __clc_normalize, direction_of)
