// With 2|x| = n ln 2 + r and t = 2 tanh(r / 2), e^r = (2 + t) / (2 - t), and so
//     tanh |x| = (p - m) / (p + m), where p = 2 + t and m = 2^-n * (2 - t).
#include "exp.h"
#include "hyperbolic.coef.h"
#include <clc/loose.h>

BUILTIN real __clc_tanh(real x)
{
    // Past the cap the result rounds to 1.
    scaled_pair reduced = exp_reduce(2 * capped(x, BY_PRECISION(9.5, 20)));
    real r = reduced.m.hi + reduced.m.lo, z = r * r;

    // On this grid the sums of the high parts are exact.
    const real step = 4 / INTEGRAL;
    pair t = with_head(reduced.m, on_grid(reduced.m.hi, step));
    t.lo = madd(r * z, POLYNOMIAL(z, TANH_TAIL), t.lo);
    real unit = power_of_two(-reduced.e), size = unit * (2 - t.hi);
    pair p = {2 + t.hi, t.lo}, m = with_head(exactly(size), on_grid(size, step));
    m.lo = madd(-unit, t.lo, m.lo);
    return odd_result(x, rounded(loose_quotient((pair){p.hi - m.hi, p.lo - m.lo}, (pair){p.hi + m.hi, p.lo + m.lo})));
}
