// Float's powers in double, which has the digits and the range that pairs and scaling otherwise provide.
#include "generic/math/log.coef.h"
#include "wide.coef.h"
#include <clc/exponent.h>
#include <clc/polynomial.h>

// log2 |x| = e + 2 atanh(s) / ln 2, with s = (m - 1) / (m + 1).
HELPER double wide_log2(float x)
{
    scaled u = unpack_normal(magnitude(x), SQRT_HALF);
    double s = (u.m - 1) / (u.m + 1);
    return fma(s, POLYNOMIAL(s * s, WIDE_LOG2), to_real(u.e));
}

HELPER float wide_exp2(double t)
{
    // The conversion does the overflowing and underflowing.
    double c = bound(t, -160.0, 160.0);
    integer n = nearest(c);
    double r = c - n.value;
    return (float)from_bits(to_bits(fma(r, POLYNOMIAL(r, WIDE_EXP2), 1.0)) + ((bits)n.n << FRACTION_BITS));
}

REPLACEABLE float real_power(float x, float y)
{
    // An infinite y would make a NaN of log 1.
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
