// length(v) = 2^e sqrt(sum of (v[i] / 2^e)^2), in pairs, where e is the exponent of the largest lane: so nothing
// overflows or underflows on the way. distance takes the differences as pairs too, and normalize is v * (1 / length).
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   length: float 0.75 ULP at (0x1.5f395p-129, -0x1.5fc61p-127, 0x1.febea8p-128), sampled.
//   length: double 0.75 ULP at (-0x0.65d6a77026b6cp-1022, -0x0.e689156617f79p-1022), sampled.
//   distance: float 0.75 ULP at (0x1.8b545p-105, 0x1.c7beccp-116, 0x1.8b544ap-105, 0x1.c7bed2p-116), sampled.
//   distance: double 0.75 ULP at (0x0.1fb3a000fb73cp-1022, -0x0.069fcf03d646ep-1022, 0x0.f8263538bce46p-1022,
//       -0x0.33da332153336p-1022), sampled.
//   normalize: float 0.76 ULP at (0x1.fc9254p+126, -0x1.0ecce4p+13, -0x1.800002p+0, -0x1.0a2b22p+3), sampled.
//   normalize: double 0.75 ULP at (-0x1.ffffffffffffap+510, -0x1.fffffffffffffp-513), sampled.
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
