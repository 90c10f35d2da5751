// Correctly rounded reciprocals, quotients and roots on a device with a fused fma, whose float rsqrt is within 6 ULP.
// The methods are Markstein's (1990, 2004).
#pragma once

#include <clc/flushing.h>
#include <clc/seed.h>

NATIVE float rsqrt(float x);

HELPER real reciprocal_step(real v, real y)
{
    return fma(fma(-v, y, 1), y, y);
}

// A step with three terms of 1 / v = y (1 + e + e^2 + ...), which cubes the error e.
HELPER real cubic_reciprocal_step(real v, real y)
{
    real e = fma(-v, y, 1);
    return fma(fma(e, e, e), y, y);
}

// Within 2^-18 of 1 / v in float, and 2^-38 in double. A driver's own division would first scale v, which costs more
// than this product.
HELPER real rough_reciprocal(real v)
{
#if CLC_FLOAT
    return rsqrt(v) * rsqrt(v);
#else
    return cubic_reciprocal_step(v, cubic_reciprocal_step(v, reciprocal_seed(v)));
#endif
}

// For a normal v > 0 with a normal reciprocal. From a neighbour of 1 / v, Newton's step gives 1 / v rounded. Only where
// the fraction of v is all ones may it stop one short, at a power of two. `least` is then the right result, and for any
// other v no more than that.
HELPER real fused_reciprocal(real v)
{
    sbits least = (2 * ONE_BITS - to_bits(v)) & ~(FRACTION_MASK - 1);
    return from_bits(maximum(to_bits(reciprocal_step(v, reciprocal_step(v, rough_reciprocal(v)))), least));
}

// For v > 0. From the rounded reciprocal, one step gives the rounded quotient. A zero u may lose its sign.
HELPER real fused_quotient(real u, real v)
{
    real y = fused_reciprocal(v), q = u * y;
    return fma(fma(-v, q, u), y, q);
}

#if CLC_FLOAT

// For m from 2^-78 on. One step of Goldschmidt's iteration takes g near sqrt m and h near 1 / (2 sqrt m), and the exact
// residual gives the rounded root.
HELPER float fused_root(float m)
{
    float y = rsqrt(m), g = m * y, h = 0.5f * y, e = fma(-g, h, 0.5f);
    g = fma(g, e, g), h = fma(h, e, h);
    return fma(fma(-g, g, m), h, g);
}

// 2n in the exponent field, for a normal x = m 4^n with m in [1, 4).
HELPER int even_steps(float x)
{
    return (to_bits(x) - ONE_BITS) & -(2 * IMPLICIT_BIT);
}

// For a normal x > 0.
HELPER float scaled_fused_root(float x)
{
    return from_bits(to_bits(fused_root(from_bits(to_bits(x) - even_steps(x)))) + (even_steps(x) >> 1));
}

// For any x that is not subnormal.
HELPER float flushed_fused_root(float x)
{
    return pick(is_finite_positive(x), scaled_fused_root(x), pick(to_bits(x) > SIGN_BIT, NOT_A_NUMBER, x));
}

HELPER float any_fused_root(float x)
{
    float root = flushed_fused_root(raised_if_subnormal(x));
    return pick(has_zero_exponent(x), root * power_of_two(EXPONENT_MIN / 2), root);
}

// sqrt(1 / x), with both steps rounded. Flipping the exponent field swaps 0 and infinity.
HELPER float any_fused_inverse_root(float x)
{
    float a = raised_if_subnormal(x);
    int steps = (even_steps(a) >> 1) + pick(has_zero_exponent(x), EXPONENT_MIN / 2 * (int)IMPLICIT_BIT, 0);
    float root = from_bits(to_bits(fused_root(fused_reciprocal(from_bits(to_bits(a) - even_steps(a))))) - steps);
    float special =
        pick(is_zero(x) | (to_bits(x) == INFINITY_BITS), from_bits(to_bits(x) ^ INFINITY_BITS), NOT_A_NUMBER);
    return pick(is_finite_positive(x), root, special);
}

#endif
