// exp, exp2 and exp10 as 2^n (1 + r p), where the last fma makes the only large rounding. Beside its 0.5 ULP stand up
// to 0.25 from the rounding of p, and in exp 0.18 from that of r.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   exp: float 0.90 ULP at -0x1.765026p+2, of all inputs; double 0.91 ULP at -0x1.62644415bf78ep+9, sampled.
//   exp2: float 0.88 ULP at -0x1.f9fc6ap+6, of all inputs; double 0.90 ULP at -0x1.ff38866e91effp+9, sampled.
//   exp10: float 0.86 ULP at 0x1.72e16ep+3, of all inputs; double 0.95 ULP at 0x1.ea13d2181fdabp+5, sampled.
#include "generic/math/exp10.coef.h"
#include "generic/math/exp2.coef.h"
#include "targets/fused/exp.h"

// A normal result takes n straight into its exponent field. For any other 2^n may be out of range, so it comes as two
// factors, whose fields add up to n + 2 EXPONENT_BIAS.
HELPER int bias_for(bool is_normal)
{
    return is_normal ? 0 : 2 * EXPONENT_BIAS;
}

HELPER real scaled_sum(real r, real p, bits field, bool is_normal)
{
    if (is_normal)
        return from_bits(to_bits(fma(r, p, 1)) + (field << FRACTION_BITS));
    bits second = field << (FRACTION_BITS - 1) & INFINITY_BITS;
    real first = from_bits((field << FRACTION_BITS) - second);
    return fma(r * first, p, first) * from_bits(second);
}

// e^r = 1 + r (1 + r q(r)), for |r| <= 0.347.
HELPER real natural_power(real x, bool is_normal)
{
    steps s = reduce_by_ln2(x, bias_for(is_normal));
    return scaled_sum(s.sum, fma(s.sum, POLYNOMIAL(s.sum, EXP_TAIL), 1), s.field, is_normal);
}

// r = x - n is exact, and |r| <= 1/2.
HELPER real binary_power(real x, bool is_normal)
{
    real shifter = SHIFTER + bias_for(is_normal), shifted = x + shifter, r = x - (shifted - shifter);
    return scaled_sum(r, POLYNOMIAL(r, EXP2_SLOPE), to_bits(shifted), is_normal);
}

// 10^r = 1 + 2 (r + r q(r)), for |r| <= 0.151. The slope is ln 10 = 2.30, of which q holds what is over 2.
HELPER real decimal_power(real x, bool is_normal)
{
    steps s = reduce_by(x, LOG2_10, (pair){DECADE_STEP_HI, DECADE_STEP_LO}, bias_for(is_normal));
    return scaled_sum(2, s.r.hi + fma(s.sum, POLYNOMIAL(s.sum, EXP10_HALF_TAIL), s.r.lo), s.field, is_normal);
}

BUILTIN real __clc_exp(real x)
{
    return IF_ORDINARY(magnitude(x) < EXP_NORMAL_MAX, natural_power(x, true),
                       natural_power(clamped(x, -EXP_ARG_MAX, EXP_ARG_MAX), false));
}

BUILTIN real __clc_exp2(real x)
{
    return IF_ORDINARY(magnitude(x) < -EXPONENT_MIN, binary_power(x, true),
                       binary_power(clamped(x, -EXP2_ARG_MAX, EXP2_ARG_MAX), false));
}

BUILTIN real __clc_exp10(real x)
{
    return IF_ORDINARY(magnitude(x) < BY_PRECISION(37, 307), decimal_power(x, true),
                       decimal_power(clamped(x, -EXP10_ARG_MAX, EXP10_ARG_MAX), false));
}
