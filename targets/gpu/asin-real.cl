// asin and acos, in radians and in half turns, by the ranges and the polynomial of generic/math/asin.cl. With a = |x|,
// s + s z p(z) is asin a for a <= 1/2, where s = a, and otherwise acos a, where s = sqrt(2 - 2a).
#include "generic/math/angle.coef.h"
#include "steps.h"

typedef struct {
    real square;  // 2 - 2a
    real inverse; // 1 / sqrt of that, finite at zero and a NaN for a > 1
    real z;
} arc;

HELPER bool is_steep(real x)
{
    return fabs(x) > 0.5;
}

HELPER arc arc_of(real x)
{
    real square = fma(fabs(x), -2, 2);
    return (arc){square, near_inverse_root(square + 0x1p-120), pick(is_steep(x), 0.25 * square, x * x)};
}

// For a `root` near +-s, what its size lacks is this times c.inverse / 2.
HELPER real root_residual(arc c, real root)
{
    return fma(-root, root, c.square);
}

// The root is taken as what pi / 2 less the head leaves, which makes that difference exact.
BUILTIN real __clc_asin(real x)
{
    const pair right = {2 * QUARTER_PI_HI, 2 * QUARTER_PI_LO};
    arc c = arc_of(x);
    real head = fma(-c.square, c.inverse, right.hi), minus_root = head - right.hi;
    real low = pick(is_steep(x), fma(root_residual(c, minus_root), -0.5 * c.inverse, right.lo), 0);
    real s = pick(is_steep(x), minus_root, fabs(x));
    return signed_as(pick(is_steep(x), head, fabs(x)) + fma(s * c.z, POLYNOMIAL(c.z, ASIN_TAIL), low), x);
}

// acos x is `base` half turns, and s + s z p(z) for an s with a sign.
typedef struct {
    real base, z;
    pair s;
} signed_arc;

HELPER signed_arc acos_arc(real x)
{
    arc c = arc_of(x);
    real inverse = signed_as(c.inverse, x), root = c.square * inverse;
    pair s = pick_pair(is_steep(x), (pair){root, root_residual(c, root) * (0.5 * inverse)}, (pair){-x, 0});
    return (signed_arc){pick_high(is_steep(x), pick_high(x < 0, 1, 0), 0.5), c.z, s};
}

// The arc is at most half of a sum whose base is not 0. So it may be rounded before it is added, which costs 0.25 ULP.
BUILTIN real __clc_acos(real x)
{
    signed_arc c = acos_arc(x);
    real rest = fma(c.s.hi * c.z, POLYNOMIAL(c.z, ASIN_TAIL), fma(c.base, 4 * QUARTER_PI_LO, c.s.lo));
    return fma(c.base, 4 * QUARTER_PI_HI, c.s.hi + rest);
}

// What the arc in half turns has beyond s.hi INV_PI.hi, times pi.
HELPER real rest_in_half_turns(pair s, real z)
{
    return fma(s.hi + s.lo, fma(z, POLYNOMIAL(z, ASIN_TAIL), INV_PI.lo / INV_PI.hi), s.lo);
}

BUILTIN real __clc_acospi(real x)
{
    signed_arc c = acos_arc(x);
    return fma(c.s.hi, INV_PI.hi, rest_in_half_turns(c.s, c.z) * INV_PI.hi) + c.base;
}

// 1/2 less the rounded product may cancel, but is then exact. So base - head is exact in any case.
BUILTIN real __clc_asinpi(real x)
{
    arc c = arc_of(x);
    real root = c.square * c.inverse, base = pick_high(is_steep(x), UNIT / 2, 0);
    real low = pick(is_steep(x), root_residual(c, root) * (-UNIT / 2 * c.inverse), 0);
    pair s = {pick(is_steep(x), -root, fabs(x)) * UNIT, low};
    real head = base + s.hi * INV_PI.hi, lost = fma(s.hi, INV_PI.hi, base - head);
    return from_units(head + fma(rest_in_half_turns(s, c.z), INV_PI.hi, lost), high_word(x));
}
