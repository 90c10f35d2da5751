// The cross product for --correctly-rounded. Each lane is a 2 by 2 determinant, from the exact products, so that
// nothing is lost when they cancel. Rarely, those need an exponent of their own.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   cross: float 0.75 ULP at (0x1.fffffcp-65, 0x1.3ffff2p+3, -0x1.38cdccp+2, 0x1.f3c442p+2, -0x1p-128, -inf,
//       0x1.fffffep-64, -0x1.43a672p+64), sampled.
//   cross: double 0.75 ULP at (0x1.8p-1, -0x0p+0, 0x0.8000000000001p-1022, -0x1.fffffffffffffp-1,
//       -0x1.fffffffffffffp-1, 0x1.62e42fefa3b37p+9), sampled.
#include "vectors.h"
#include <clc/extended.h>

// a b - c d, for any operands.
HELPER real determinant(real a, real b, real c, real d)
{
    scaled_pair exact =
        add(multiply(to_scaled_pair(a), to_scaled_pair(b)), negate(multiply(to_scaled_pair(c), to_scaled_pair(d))));

    // Signs alone give the infinity or NaN, and the sign of a zero.
    real plain = sign_or_special(a) * sign_or_special(b) - sign_or_special(c) * sign_or_special(d);
    return pick(is_finite(plain), pick(is_zero(exact.m.hi), plain, round_and_scale_any(exact)), plain);
}

// Whether a lane is neither zero nor in (2^(emin / 2 + P), 2^(-emin / 2 - 1)). A number in there is a multiple of
// 2^(emin / 2), so sums of products of two are zero or normal, and finite.
HELPER bool has_extreme_lane(real4 p, real4 q)
{
    bits least = -1;
    FOR_LANES (i, 3) {
        // Subtracting 1 wraps zero to the top.
        bits a = abs_bits(p[i]) - 1, b = abs_bits(q[i]) - 1, lesser = pick(a < b, a, b);
        least = pick(lesser < least, lesser, least);
    }
    return (least < to_bits(power_of_two(EXPONENT_MIN / 2 + PRECISION))) |
           (maximum(abs_bits(max_abs(p, 3)), abs_bits(max_abs(q, 3))) >= abs_bits(power_of_two(-EXPONENT_MIN / 2 - 1)));
}

REPLACEABLE real4 cross_of(real4 p, real4 q)
{
    // The difference of two pairs, as in accurate_add(). Each error is subtracted as its negative, which is +0 if there
    // is none: that keeps the sign of a zero.
    pair4 left = two_product(p.yzxw, q.zxyw, 3), right = two_product(p.zxyw, q.yzxw, 3);
    pair4 high = two_sum(left.hi, -right.hi), low = two_sum(right.lo, -left.lo);
    real4 middle = low.hi - high.lo, sum = high.hi - middle;
    real4 y = sum - (((sum - high.hi) + middle) + low.lo);

    // A lane at a time, which keeps the code short. Three turns bring each back to its place.
    for (int left_to_do = pick(has_extreme_lane(p, q), 3, 0); RARELY(left_to_do > 0); left_to_do--) {
        y = (real4){y.y, y.z, determinant(p.y, q.z, p.z, q.y), 0};
        p = p.yzxw;
        q = q.yzxw;
    }
    return y;
}

BUILTIN real3 __clc_cross(real3 p, real3 q)
{
    return cross_of(padded(p), padded(q)).xyz;
}

BUILTIN real4 __clc_cross(real4 p, real4 q)
{
    return padded(cross_of(p, q).xyz);
}
