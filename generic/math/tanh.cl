// With 2|x| = n ln 2 + r, |r| <= 0.35 and t = 2 tanh(r / 2) = r + r^3 q(r^2), e^r = (2 + t) / (2 - t), and so
//     tanh |x| = (p - m) / (p + m), where p = 2 + t and m = 2^-n (2 - t).
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   tanh: float 0.52 ULP at 0x1.709ba4p-3, of all inputs; double 0.55 ULP at -0x1.c0ac01ef6a24ap-4, sampled.
#include "exp.h"
#include "hyperbolic.coef.h"
#include <clc/loose.h>

BUILTIN real __clc_tanh(real x)
{
    // 1 - tanh x < 2 e^(-2x), which is below 2^-(P + 1) from 9.02 in float and 19.07 in double: the result rounds to 1.
    scaled_pair reduced = exp_reduce(2 * clamped_abs(x, BY_PRECISION(9.5, 20)));
    real r = reduced.m.hi + reduced.m.lo, z = r * r;

    // The high parts are multiples of 2^(3 - P), so their sums, which are below 8, are exact.
    const real step = 4 / INTEGER_THRESHOLD;
    pair t = resplit(reduced.m, round_to_multiple(reduced.m.hi, step));
    t.lo = madd(r * z, POLYNOMIAL(z, TANH_TAIL), t.lo);
    real unit = power_of_two(-reduced.e), m_hi = unit * (2 - t.hi);
    pair p = {2 + t.hi, t.lo}, m = resplit(to_pair(m_hi), round_to_multiple(m_hi, step));
    m.lo = madd(-unit, t.lo, m.lo);
    return odd_extension(x,
                         round_pair(loose_divide((pair){p.hi - m.hi, p.lo - m.lo}, (pair){p.hi + m.hi, p.lo + m.lo})));
}
