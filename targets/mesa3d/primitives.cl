// Float primitives from the instructions that Mesa lowers itself.
#include "primitives.h"
#include <clc/nearest.h>

NATIVE real native_rsqrt(real x);

SHARED real madd(real a, real b, real c)
{
    return a * b + c;
}

PRIMITIVE real reciprocal(real x)
{
    return 1 / x;
}

PRIMITIVE real root_estimate(real x)
{
    return sqrt(x);
}

// x = m 4^n. The estimate of 1 / sqrt m is within 6 ULP by OpenCL's limits, whatever the device makes of native_rsqrt.
PRIMITIVE real nearest_root(real x)
{
    sbits n = exponent_of(x) >> 1;
    real m = from_bits(to_bits(x) - ((bits)n << PRECISION));
    return root_from_estimate(m, 1 / sqrt(m)) * power_of_two(n);
}

// The small term keeps the result finite at zero.
PRIMITIVE real over_root_sum(real x, real root, real head)
{
    (void)x;
    return reciprocal(root + head + power_of_two(EXPONENT_MIN));
}

PRIMITIVE real half_over_root(real x, real root)
{
    return over_root_sum(x, root, root);
}

// Mesa gives this for rsqrt too, so it meets OpenCL's limit.
PRIMITIVE real inverse_root_estimate(real x)
{
    return native_rsqrt(x);
}
