// length(v) = 2^e sqrt(sum of (v[i] / 2^e)^2), where e is the exponent of the largest lane: so nothing overflows on the
// way, and what underflows is too small to change a bit. The sum is found as a pair and rounded, which the root turns
// into at most sqrt(2) / 4 ULP, and the root is correctly rounded: 0.854 ULP, or 0.93 if the result is subnormal.
// distance takes the differences as pairs, and normalize is v * (1 / length), with that factor as a pair.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   length: float 0.93 ULP at (-0x1.6b6614p-127, -0x1.ab5p-137), sampled.
//   length: double 0.93 ULP at (0x0.3027dd677d77ap-1022, -0x0.23d1bc7208352p-1022, -0x0.7c68e02b62e53p-1022,
//       -0x0.751749e7a1d2p-1022), sampled.
//   distance: float 0.93 ULP at (0x1.8305a8p-128, 0x1.eb8adp-127, 0x1.b2369p-128, -0x1.40153p-129, 0x1.61b14p-129,
//       0x1.532ed8p-128, 0x1.44a8cp-129, -0x1.e9cc8p-131), sampled.
//   distance: double 0.93 ULP at (0x0.b243d4c619acdp-1022, -0x0.e8b654e841d6bp-1022, 0x0.31709d09354aep-1022,
//       0x0.7bd4a92812242p-1022, 0x0.6ec7135775b4dp-1022, -0x0.c18c24de2c0acp-1022, -0x0.5c426dcab34c9p-1022,
//       0x0.294a8823d7895p-1022), sampled.
//   normalize: float 0.76 ULP at (-0x1.663a26p+106, -0x1.69714ep+15, -0x1.60f35ep-20, 0x1.d072b6p+95), sampled.
//   normalize: double 0.75 ULP at (-0x1.ffffffffffffap+510, -0x1.fffffffffffffp-513), sampled.
#include "vectors.h"
#include <clc/nearest.h>
#include <clc/operators.h>
#include <clc/ordinary.h>

HELPER real sum_of_lanes(real4 v, int lanes)
{
    return lanes == 1 ? v.x : lanes == 2 ? v.x + v.y : lanes == 3 ? (v.x + v.z) + v.y : (v.x + v.z) + (v.y + v.w);
}

// The sum of (u + low)^2 as a loose pair, for |u| < 4 and a `low` below u's last bit. With h the multiple of the step
// nearest to u, that square is h^2 + (u - h + low) (u + h), but for a term in low (u - h). The sum of h^2 is a multiple
// of step^2 and at most 64, so it has 24 or 52 bits, and is exact.
HELPER pair accurate_sum_of_squares(real4 u, real4 low, int lanes)
{
    const real shifter = SHIFTER * BY_PRECISION(0x1p-9, 0x1p-23);
    real4 h = (u + shifter) - shifter;
    return (pair){sum_of_lanes(h * h, lanes), sum_of_lanes(((u - h) + low) * (u + h), lanes)};
}

// On a GPU that flushes, scaling is slow and a branch is cheap. Lanes that are far from the ends of the range give the
// same bits with one product for each scaling, or none.
#define HAS_QUICK_WAY (CLC_HAS_FMA && !GRADUAL_UNDERFLOW)
#define QUICK_LIMIT 30

HELPER bool is_moderate(real size)
{
    return is_within(size, power_of_two(-QUICK_LIMIT), power_of_two(QUICK_LIMIT));
}

// The length of v + low.
HELPER real norm(real4 v, real4 low, bool has_low, int lanes)
{
    // Both 2^e and 2^-e must be normal. A subnormal v stays below 1, where the result needs fewer digits too.
    real largest = max_abs(v, lanes);
    if (HAS_QUICK_WAY && !has_low && !RARELY(!is_moderate(largest))) {
        real unit = from_bits(to_bits(largest) & INFINITY_BITS);
        pair sum = accurate_sum_of_squares(v * from_bits(2 * ONE_BITS - to_bits(unit)), (real4)-0.0, lanes);
        return nearest_root(sum.hi + sum.lo) * unit;
    }
    sbits e = clamped(exponent_of(largest), EXPONENT_MIN, -EXPONENT_MIN);
    real4 u = scale_operand(v, -e, lanes);
    pair sum = accurate_sum_of_squares(u, has_low ? scale_operand(low, -e, lanes) : (real4)-0.0, lanes);
    return pick(is_finite_nonzero(largest), scale_result(nearest_root(sum.hi + sum.lo), e), largest);
}

REPLACEABLE real length_of(real4 v, int lanes)
{
    return lanes == 1 ? magnitude(v.x) : norm(v, 0, false, lanes);
}

HELPER real norm_of_difference(real4 p, real4 q, int lanes)
{
    // Fast2Sum of p and -q, the larger first: 2Sum would overflow beside the largest number.
    real4 high = 0, low = 0;
    FOR_LANES (i, lanes) {
        bool swap = abs_bits(p[i]) < abs_bits(q[i]);
        real large = pick(swap, q[i], p[i]), small = xor_sign(pick(swap, p[i], q[i]), SIGN_BIT);
        high[i] = gradual_sum(large, small);
        low[i] = gradual_sum(gradual_sum(large, xor_sign(high[i], SIGN_BIT)), small);
    }
    return lanes == 1 ? magnitude(high.x) : norm(high, low, true, lanes);
}

REPLACEABLE real distance_of(real4 p, real4 q, int lanes)
{
    if (!MAY_FLUSH_STEPS)
        return norm_of_difference(p, q, lanes);

    // Two unequal lanes of which one reaches 2^-64 differ by 2^-88 or more, and a subnormal does not count beside that.
    // If there are none, the unequal lanes are multiplied by 2^64, so that no difference is subnormal.
    FOR_LANES (i, lanes) {
        bool equal = (to_bits(p[i]) == to_bits(q[i])) & is_finite(p[i]);
        p[i] = pick(equal, 0, p[i]);
        q[i] = pick(equal, 0, q[i]);
    }
    sbits n = pick((max_abs(p, lanes) < 0x1p-64) & (max_abs(q, lanes) < 0x1p-64), 64, 0);
    return norm_of_difference(p * power_of_two(n), q * power_of_two(n), lanes) * power_of_two(-n);
}

// 1 / sqrt(s) as a pair, for s >= 1: Newton's step y + y (1 - s y^2) / 2, from a y within 2 ULP.
HELPER pair inverse_root(pair s)
{
    real y = BY_NEAREST_STEPS ? nearest_root(s.hi) * nearest_reciprocal(s.hi) : inverse_root_estimate(s.hi);
    pair z = two_product(y, y);
    return (pair){y, 0.5 * y * (residual(s.hi, z.hi, 1) - madd(s.hi, z.lo, s.lo * z.hi))};
}

HELPER bool has_moderate_lanes(real4 v, int lanes)
{
    bool has = is_moderate(max_abs(v, lanes));
    FOR_LANES (i, lanes)
        has &= !is_nonzero_up_to(v[i], -QUICK_LIMIT);
    return has;
}

HELPER real4 quick_direction(real4 v, int lanes)
{
    real4 u = v * from_bits(2 * ONE_BITS - (to_bits(max_abs(v, lanes)) & INFINITY_BITS));
    pair inverse = inverse_root(renormalize(accurate_sum_of_squares(u, (real4)-0.0, lanes)));
    pair4 product = two_product(u, (real4)inverse.hi, lanes);
    return copy_sign(product.hi + (product.lo + u * inverse.lo), v);
}

REPLACEABLE real4 direction_of(real4 v, int lanes)
{
    if (HAS_QUICK_WAY && !RARELY(!has_moderate_lanes(v, lanes)))
        return quick_direction(v, lanes);
    if (RARELY(is_infinite(max_abs(v, lanes))))
        v = infinities_as_ones(v, lanes);

    // w = |v| 2^up has its largest lane at 2^(3 WIDTH), or for a small v is 2^-emin times it. Either way a lane whose
    // result is not 0 is over 2^(emin + 2P), so that its product's error is normal. w 2^down has its largest in [1, 2).
    real largest = max_abs(v, lanes);
    sbits up = minimum(3 * WIDTH - exponent_of(largest), -EXPONENT_MIN);
    sbits down = -exponent_of(scale_operand(largest, up));
    real4 w = scale_operand(magnitude(v), up, lanes);
    pair sum = renormalize(accurate_sum_of_squares(w * power_of_two(down), (real4)-0.0, lanes));

    // Only zeros have a sum below 1. A NaN reaches every lane through the low part.
    pair inverse = inverse_root((pair){pick(sum.hi < 1, 1, sum.hi), sum.lo});
    pair4 product = two_product(w, (real4)inverse.hi, lanes);
    return copy_sign(scale_result(product.hi + (product.lo + w * inverse.lo), down, lanes), v);
}

EACH_WIDTH(SCALAR_OF_VECTOR, __clc_length, length_of)
EACH_WIDTH(SCALAR_OF_VECTORS, __clc_distance, distance_of)
EACH_WIDTH(VECTOR_OF_VECTOR, __clc_normalize, direction_of)
