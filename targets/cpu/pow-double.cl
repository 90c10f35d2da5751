// Float's powers as 2^(y log2 |x|) in double, whose digits and range take the place of pairs and scaling.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   pow: float 0.54 ULP at (0x1.1dfa8p+0, 0x1.903dap+9), sampled.
//   powr: float 0.54 ULP at (0x1.fffb62p-1, 0x1.2a1d5ep+21), sampled.
//   pown: float 0.54 ULP at (-0x1.1a8f9ap+0, 898), sampled.
//   rootn: float 0.54 ULP at (0x1.019d1p+27, -224), sampled.
#include "generic/math/log.coef.h"
#include "wide.coef.h"
#include <clc/exponent.h>
#include <clc/polynomial.h>

// log2 |x| = e + 2 atanh(s) / ln 2, with |x| = m 2^e and s = (m - 1) / (m + 1).
// m is in [sqrt(1/2), sqrt(2)), so |s| < 0.1716.
HELPER double wide_log2(float x)
{
    scaled u = unpack_normal(magnitude(x), SQRT_HALF);
    double s = (u.m - 1) / (u.m + 1);
    return fma(s, POLYNOMIAL(s * s, WIDE_LOG2), to_real(u.e));
}

// 2^t = 2^n (1 + r p(r)), with n the integer nearest to t, so |r| <= 1/2.
HELPER float wide_exp2(double t)
{
    // 2^+-160 is outside float's range and well inside double's, so it is the conversion that overflows and underflows.
    double c = clamped(t, -160.0, 160.0);
    integer n = nearest_integer(c);
    double r = c - n.value;
    return (float)from_bits(to_bits(fma(r, POLYNOMIAL(r, WIDE_EXP2), 1.0)) + ((bits)n.n << FRACTION_BITS));
}

REPLACEABLE float real_power(float x, float y)
{
    // An infinite y would make a NaN of log 1. Any other |log2 x| is over 2^-24, so |y| = 2^40 gives 0 or infinity too.
    float low = y < -0x1p40f ? -0x1p40f : y;
    return wide_exp2(wide_log2(x) * (low > 0x1p40f ? 0x1p40f : low));
}

REPLACEABLE float integer_power(float x, int n)
{
    return wide_exp2(wide_log2(x) * n);
}

REPLACEABLE float integer_root(float x, int n)
{
    return wide_exp2(wide_log2(x) / n);
}
