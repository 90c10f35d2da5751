// Float primitives from the instructions that Mesa lowers itself.
#include "primitives.h"

HOOK(runtime_has_hw_fma32)

NATIVE real mad(real a, real b, real c);
NATIVE real native_recip(real x);
NATIVE real native_rsqrt(real x);

// Versions of Mesa without the hook may reorder the parts of a mad, whatever its decorations say.
SHARED real madd(real a, real b, real c)
{
    return pick(__clc_runtime_has_hw_fma32(), mad(a, b, c), a * b + c);
}

// A device flushes float subnormals only where Mesa has asked it to, so no hook is needed.
PRIMITIVE real scale(real x, whole n)
{
    return scale_by_products(x, n);
}

PRIMITIVE real scale_down(real x, whole n)
{
    return scale_by_products(x, n);
}

// Mesa's native_recip and native_rsqrt are what it divides with and gives for rsqrt, so they meet OpenCL's limits.
// One Newton step takes the first from 2.5 ULP to 1.5.
PRIMITIVE real reciprocal(real x)
{
    real y = native_recip(x);
    return madd(y, madd(-x, y, 1), y);
}

PRIMITIVE real root_estimate(real x)
{
    return sqrt(x);
}

// The small term keeps the result finite at zero.
PRIMITIVE real half_over_root(real x, real root)
{
    (void)x;
    return native_recip(root + root + power_of_two(EXPONENT_MIN));
}

PRIMITIVE real inverse_root_estimate(real x)
{
    return native_rsqrt(x);
}
