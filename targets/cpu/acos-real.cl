// acos and acospi by the formulas of generic/math/asin.cl. An arc cosine is a multiple of pi / 2 and an angle of
// at most half their sum. So the angle may be rounded before it is added, which costs 0.25 ULP.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   acos: float 0.79 ULP at -0x1.0fe16p-1, of all inputs; double 0.77 ULP at -0x1.0ad84e3823a86p-1, sampled.
//   acospi: float 0.82 ULP at -0x1.011c34p-1, of all inputs; double 0.80 ULP at -0x1.1903f61f14b15p-1, sampled.
#include "generic/math/angle.h"

// s + s z p(z) is acos a for a > 1/2, and otherwise asin a.
typedef struct {
    pair s;
    real z;
} arc;

HELPER arc arc_of(real a)
{
    real square = fma(a, -2, 2);
    return (arc){pick_pair(a > 0.5, loose_sqrt(square), to_pair(a)), pick(a > 0.5, 0.25 * square, a * a)};
}

// acos x is that many half turns, and the arc with that sign.
HELPER real half_turns_of(real x)
{
    return pick(magnitude(x) > 0.5, pick(x < 0, 1, 0), 0.5);
}

HELPER real sign_of_arc(real x)
{
    return xor_sign(pick(magnitude(x) > 0.5, 1.0, -1.0), sign_bit(x));
}

BUILTIN real __clc_acos(real x)
{
    arc c = arc_of(magnitude(x));
    real base = half_turns_of(x), sign = sign_of_arc(x);
    real rest = fma(c.s.hi * c.z, POLYNOMIAL(c.z, ASIN_TAIL), fma(base * sign, 4 * QUARTER_PI_LO, c.s.lo));
    return fma(sign, c.s.hi + rest, base * (4 * QUARTER_PI_HI));
}

BUILTIN real __clc_acospi(real x)
{
    arc c = arc_of(magnitude(x));
    real rest = fma(c.s.hi, fma(c.z, POLYNOMIAL(c.z, ASIN_TAIL), INV_PI.lo / INV_PI.hi), c.s.lo);
    return fma(sign_of_arc(x), fma(c.s.hi, INV_PI.hi, rest * INV_PI.hi), half_turns_of(x));
}
