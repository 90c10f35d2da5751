// Products and their rounding errors: one fused instruction each, or Dekker's product of halves.
#include <clc/dekker.h>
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

PRIMITIVE real madd(real a, real b, real c)
{
    return a * b + c;
}

PRIMITIVE real product_error(real a, real b, real product)
{
    return dekker_error(a, b, product);
}

PRIMITIVE real residual(real a, real b, real c)
{
    pair product = two_product(a, b);
    return (c - product.hi) - product.lo;
}

PRIMITIVE real madd_error(real a, real b, real c, real sum)
{
    real a_hi = upper_half(a), b_hi = upper_half(b);
    return ((c - sum) + a_hi * b_hi) + (a_hi * (b - b_hi) + (a - a_hi) * b);
}

#endif
