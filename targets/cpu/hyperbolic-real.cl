// expm1, sinh and cosh, by the formulas of targets/fused/hyperbolic.h.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   expm1: float 0.71 ULP at -0x1.0fb6b6p+4, of all inputs; double 0.71 ULP at -0x1.28aad2ec8d3e7p+5, sampled.
//   sinh: float 0.78 ULP at 0x1.638b0cp-2, of all inputs; double 0.81 ULP at -0x1.82f5683a14068p-2, sampled.
//   cosh: float 0.74 ULP at 0x1.fe592ap+2, of all inputs; double 0.72 ULP at -0x1.16714e6036fcbp+3, sampled.
#include "targets/fused/hyperbolic.h"

BUILTIN real __clc_expm1(real x)
{
    return IF_ORDINARY(magnitude(x) < BY_PRECISION(16, 36), copy_sign(expm1_times(x, 0, true), sign_bit(x)),
                       any_expm1(x));
}

BUILTIN real __clc_sinh(real x)
{
    return xor_sign(hyperbolic(x, -1), sign_bit(x));
}

BUILTIN real __clc_cosh(real x)
{
    return hyperbolic(x, 1);
}
