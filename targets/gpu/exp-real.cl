// exp, exp2 and exp10 as 2^n (1 + r p), where the last fma makes the only large rounding.
#include "generic/math/exp10.coef.h"
#include "generic/math/exp2.coef.h"
#include "steps.h"
#include "targets/fused/exp.h"

// With this in the shifter, a target without ldexp has the sum of its two factors' fields at no cost.
#define BIAS BY_PRECISION(2 * EXPONENT_BIAS, 0)

HELPER real scaled_by_steps(real y, bits field)
{
    return times_power_of_two(y, (uint)field - low_word(SHIFTER + BIAS));
}

// e^r = 1 + r (1 + r q(r)), for |r| <= 0.347.
BUILTIN real __clc_exp(real x)
{
    steps s = reduce_by_ln2(limited(x, EXP_ARG_MAX), BIAS);
    return scaled_by_steps(fma(s.sum, fma(s.sum, POLYNOMIAL(s.sum, EXP_TAIL), 1), 1), s.field);
}

// r = x - n is exact, and |r| <= 1/2.
BUILTIN real __clc_exp2(real x)
{
    real c = limited(x, EXP2_ARG_MAX), shifted = c + (SHIFTER + BIAS), r = c - (shifted - (SHIFTER + BIAS));
    return scaled_by_steps(fma(r, POLYNOMIAL(r, EXP2_SLOPE), 1), to_bits(shifted));
}

// 10^r = 2 (1/2 + r + r q(r)), for |r| <= 0.151. The slope is ln 10 = 2.30, of which q holds what is over 2.
BUILTIN real __clc_exp10(real x)
{
    steps s = reduce_by(limited(x, EXP10_ARG_MAX), LOG2_10, (pair){DECADE_STEP_HI, DECADE_STEP_LO}, BIAS);
    return scaled_by_steps(0.5 + (s.r.hi + fma(s.sum, POLYNOMIAL(s.sum, EXP10_HALF_TAIL), s.r.lo)), s.field + 1);
}
