// Products and their rounding errors: one fused instruction each, or Dekker's product of halves.
#include <clc/pair.h>

#if CLC_FMA

PRIMITIVE real madd(real a, real b, real c)
{
    return fma(a, b, c);
}

PRIMITIVE real product_error(real a, real b, real product)
{
    return fma(a, b, -product);
}

PRIMITIVE real residual(real a, real b, real c)
{
    return fma(-a, b, c);
}

PRIMITIVE real madd_error(real a, real b, real c, real sum)
{
    return fma(a, b, c - sum);
}

#else

// The upper half of x's digits. Cutting float's 24 leaves 12 and 12. Of double's 53, rounding leaves 26 and 26 with
// a sign. Either way the product of two parts is exact.
HELPER real upper_half(real x)
{
    const bits last = (bits)1 << (PRECISION + 1) / 2;
    return from_bits(BY_PRECISION(to_bits(x), to_bits(x) + last / 2) & -last);
}

PRIMITIVE real madd(real a, real b, real c)
{
    return a * b + c;
}

PRIMITIVE real product_error(real a, real b, real product)
{
    real a_hi = upper_half(a), a_lo = a - a_hi;
    real b_hi = upper_half(b), b_lo = b - b_hi;
    return (((a_hi * b_hi - product) + a_hi * b_lo) + a_lo * b_hi) + a_lo * b_lo;
}

PRIMITIVE real residual(real a, real b, real c)
{
    pair product = two_product(a, b);
    return (c - product.hi) - product.lo;
}

PRIMITIVE real madd_error(real a, real b, real c, real sum)
{
    pair product = two_product(a, b);
    return ((c - sum) + product.hi) + product.lo;
}

#endif
