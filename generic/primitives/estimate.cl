// Reciprocals and roots. Devices disagree in the last bits of their own, so unless a target's are exact these are
// Newton's iteration from a first guess.
#include <clc/seed.h>

PRIMITIVE real reciprocal(real x)
{
#if CLC_EXACT_DIVISION
    return 1 / x;
#else
    // With e = 1 - x y, 1 / x = y (1 + e + e^2 + ...). The first step takes three terms, which cubes the seed's error
    // to 2^-12.9. Each further step takes two, which squares it: once for float, and three times for double.
    real y = reciprocal_seed(x);
    real e = madd(-x, y, 1);
    y = madd(y, madd(e, e, e), y);
#pragma unroll
    for (int step = 0; step < BY_PRECISION(1, 2); step++)
        y = madd(y, madd(-x, y, 1), y);
    e = madd(-x, y, 1);
    return BY_PRECISION(y, madd(y, e, y));
#endif
}

PRIMITIVE real inverse_root_estimate(real x)
{
#if CLC_EXACT_DIVISION && CLC_EXACT_SQRT
    return 1 / sqrt(x);
#else
    return newton_rsqrt(x);
#endif
}

PRIMITIVE real root_estimate(real x)
{
#if CLC_EXACT_SQRT
    return sqrt(x);
#else
    return x * inverse_root_estimate(x);
#endif
}

PRIMITIVE real half_over_root(real x, real root)
{
    // 2^emin keeps the result finite at zero, and is rounded away beside any other root.
    return CLC_EXACT_SQRT ? reciprocal(madd(root, 2, power_of_two(EXPONENT_MIN))) : 0.5 * inverse_root_estimate(x);
}

PRIMITIVE real over_root_sum(real x, real root, real head)
{
    if (CLC_EXACT_SQRT)
        return reciprocal(root + head + power_of_two(EXPONENT_MIN));

    // With g = root - head and h = 1 / (2 root), 1 / (2 root - g) = h (1 + g h + ...), and |g h| < 2^-(P / 2).
    real h = half_over_root(x, root);
    return madd((root - head) * h, h, h);
}
