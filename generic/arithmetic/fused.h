// Rounded reciprocals and roots of numbers near 1, on a device with a fused fma, whose division and inverse root are
// within 6 ULP. Both methods are Markstein's (1990, 2004).
#pragma once

#include <clc/primitives.h>

NATIVE float native_rsqrt(float x);

// For v in [1, 2). Two of Newton's steps give 1 / v rounded, but for the largest v, where they may stop at 1/2.
HELPER float fused_reciprocal(float v)
{
    float y = 1 / v;
    y = fma(fma(-v, y, 1), y, y);
    y = fma(fma(-v, y, 1), y, y);
    return from_bits(maximum(to_bits(y), to_bits(0.5f) + 1));
}

// From the rounded reciprocal, one step gives the rounded quotient.
HELPER float fused_quotient(float u, float v)
{
    float y = fused_reciprocal(v), q = u * y;
    return fma(fma(-v, q, u), y, q);
}

// One step of Goldschmidt's iteration takes g near sqrt m and h near 1 / (2 sqrt m), and the exact residual gives the
// rounded root.
HELPER float fused_root(float m)
{
    float y = native_rsqrt(m), g = m * y, h = 0.5f * y, e = fma(-g, h, 0.5f);
    g = fma(g, e, g), h = fma(h, e, h);
    return fma(fma(-g, g, m), h, g);
}
