// Products and their rounding errors: one fused instruction each, or Dekker's product of halves.
#include <clc/dekker.h>
#include <clc/pair.h>

PRIMITIVE real madd(real a, real b, real c)
{
    return CLC_FMA ? fma(a, b, c) : a * b + c;
}

PRIMITIVE real product_error(real a, real b, real product)
{
    return CLC_HAS_FMA ? fma(a, b, -product) : dekker_error(a, b, product);
}

PRIMITIVE real residual(real a, real b, real c)
{
#if CLC_HAS_FMA
    return fma(-a, b, c);
#else
    pair product = two_product(a, b);
    return (c - product.hi) - product.lo;
#endif
}

PRIMITIVE bits upper_product(bits m, bits w)
{
    // Long multiplication with two digits each. A product of digits plus one digit cannot overflow.
    const int half_width = WIDTH / 2;
    const bits low = ((bits)1 << half_width) - 1;
    bits first = (m & low) * (w >> half_width) + ((m & low) * (w & low) >> half_width);
    bits second = (m >> half_width) * (w & low) + (first & low);
    return (m >> half_width) * (w >> half_width) + (first >> half_width) + (second >> half_width);
}
