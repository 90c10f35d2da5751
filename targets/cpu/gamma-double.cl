// The steps of float's gamma functions that work in double. gamma.cl calls them. With a = |x| and |r| <= 1/2 the
// distance from x to an integer, |gamma(-a)| = pi / (|sin(pi r)| gamma(1 + a)).
#include "gamma.coef.h"
#include "generic/math/log.coef.h"
#include "wide.h"
#include <clc/exponent.h>

HELPER double wide_log2(double x)
{
    scaled u = unpack_normal(x, SQRT_HALF);
    return wide_log2(u.m - 1, to_real(u.e));
}

// gamma(1 + a) = gamma w / ((a + 1) (a + 2)), with w = a + 3 <= 49 and gamma w = w^(w - 1/2) e^-w p(1 / w).
// For a negative x the result has the sign of r.
EXPORT float gamma_in_double(float size, float r, bool is_negative)
{
    double a = size, w = a + 3, steps = fma(a, w, 2.0);
    double shifted = wide_exp2(fma(w - 0.5, wide_log2(w), w * -LOG2_E.hi)) * POLYNOMIAL(1 / w, GAMMA_FACTOR);
    return (float)(pick(is_negative, PI * steps, shifted) / pick(is_negative, shifted * wide_sinpi(r), a * steps));
}

// log gamma a, in a form that has the zeros at 1 and 2 as factors:
//     a < 1:       a (a - 1) p(1 / (b + 2)) - log a,  with b = a + 1;
//     1 <= a < 4:  (a - 1) (a - 2) p(1 / (b + 2)),    with b = a;
//     a >= 4:      (a - 1/2) (log a - 1) + (log(2 pi) - 1) / 2 + v q(v^2), with v = 1 / a.
EXPORT float log_gamma_in_double(float size, float r, bool is_negative)
{
    double a = size, log = LN2 * wide_log2(a), v = 1 / (a + pick(a < 1, 3, pick(a < 4, 2, 0)));
    double near = fma((a - 1) * pick(a < 1, a, a - 2), POLYNOMIAL(v, LGAMMA_FACTOR), pick(a < 1, -log, 0));
    double far = fma(a - 0.5, log - 1, fma(v, POLYNOMIAL(v * v, STIRLING_REST), STIRLING_START));
    double y = pick(a < 4, near, far);
    return (float)pick(is_negative, fma(wide_log2(a * (1 / PI) * wide_sinpi(r)), -LN2, -y), y);
}
