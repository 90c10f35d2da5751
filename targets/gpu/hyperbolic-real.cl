// expm1 and the hyperbolic functions, by the formulas of targets/fused/.
#include "steps.h"
#include "targets/fused/hyperbolic.h"
#include "targets/fused/tanh.h"

BUILTIN real __clc_expm1(real x)
{
    return any_expm1(x);
}

BUILTIN real __clc_sinh(real x)
{
    return signed_as(hyperbolic(x, -1), x);
}

BUILTIN real __clc_cosh(real x)
{
    return hyperbolic(x, 1);
}

BUILTIN real __clc_tanh(real x)
{
    ratio t = tanh_as_ratio(capped(x, TANH_ARG_MAX));
    real inverse = near_reciprocal(t.below.hi + t.below.lo);
    return odd_result(x, refined_quotient(t, t.above.hi * inverse, inverse));
}
