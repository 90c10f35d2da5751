// The reductions for targets/fused/sine.h, of arguments that are not huge, and the tangent.
#pragma once

#include "targets/fused/sine.h"

// rest - n (pi - 2 HALF_PI.hi), as in cody_waite_reduce().
HELPER pair less_low_parts(real rest, real n)
{
    pair product = two_product(n, -2 * HALF_PI.lo);
    return fast_add(rest, (pair){product.hi, fma(n, -2 * HALF_PI_REST, product.lo)});
}

// These two hold for 0 <= a < SHORT_ANGLE. There the rounding of a / pi takes |r| past pi / 2 by under 0.004.
#define SHORT_ANGLE BY_PRECISION(0x1p14, TRIG_MODERATE)

HELPER half_turn reduce_for_sine(real a)
{
    integer n = nearest_integer(a, TWO_OVER_PI / 2);
    return (half_turn){less_low_parts(fma(n.value, -2 * HALF_PI.hi, a), n.value), (bits)n.n << (WIDTH - 1)};
}

// cos a = sin(a + pi / 2), so r = a - (k - 1/2) pi. For a < 1 the first difference is rounded, and `lost` is its error.
HELPER half_turn reduce_for_cosine(real a)
{
    integer k = nearest_integer(fma(a, TWO_OVER_PI / 2, 0.5));
    real n = k.value - 0.5, rest = fma(n, -2 * HALF_PI.hi, a), lost = a - fma(n, 2 * HALF_PI.hi, rest);
    return (half_turn){add_to_low(less_low_parts(rest, n), lost), (bits)k.n << (WIDTH - 1)};
}

HELPER real tangent_of(quadrant q)
{
    ratio t = tangent_as_ratio(q);
    return xor_sign(refined_quotient(t, t.above.hi / t.below.hi, reciprocal_seed(t.below.hi)), q.n << (WIDTH - 1));
}
