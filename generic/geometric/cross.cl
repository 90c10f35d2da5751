// The cross product. Each lane is a 2 by 2 determinant, in pairs with an exponent of their own.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   cross: float 0.75 ULP at (0x1.fffffcp-65, 0x1.3ffff2p+3, -0x1.38cdccp+2, 0x1.f3c442p+2, -0x1p-128, -inf,
//       0x1.fffffep-64, -0x1.43a672p+64), sampled.
//   cross: double 0.75 ULP at (0x1.8p-1, -0x0p+0, 0x0.8000000000001p-1022, -0x1.fffffffffffffp-1,
//       -0x1.fffffffffffffp-1, 0x1.62e42fefa3b37p+9), sampled.
#include "vectors.h"
#include <clc/extended.h>

// a b - c d from the exact products, so that nothing is lost when they cancel.
REPLACEABLE real determinant(real a, real b, real c, real d)
{
    scaled_pair exact =
        add(multiply(to_scaled_pair(a), to_scaled_pair(b)), negate(multiply(to_scaled_pair(c), to_scaled_pair(d))));

    // Signs alone give the infinity or NaN, and the sign of a zero.
    real plain = sign_or_special(a) * sign_or_special(b) - sign_or_special(c) * sign_or_special(d);
    return pick(is_finite(plain), pick(is_zero(exact.m.hi), plain, round_and_scale_any(exact)), plain);
}

BUILTIN real3 __clc_cross(real3 p, real3 q)
{
    return (real3){determinant(p.y, q.z, p.z, q.y), determinant(p.z, q.x, p.x, q.z), determinant(p.x, q.y, p.y, q.x)};
}

BUILTIN real4 __clc_cross(real4 p, real4 q)
{
    return padded(__clc_cross(p.xyz, q.xyz));
}
