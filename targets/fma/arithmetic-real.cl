// Correctly rounded quotients, by Markstein's method, for operands so far from the ends of the range that no step
// overflows or is subnormal. The software of generic/ takes the others.
#include "generic/arithmetic/divide.h"
#include "generic/arithmetic/fused.h"
#include <clc/operators.h>

PRIMITIVE real nearest_reciprocal(real x)
{
    return fused_reciprocal(x);
}

// The least dividend keeps a residual, which has 2P bits, normal. The other limits keep the quotient normal.
#define LEAST_DIVIDEND (EXPONENT_MIN + 2 * PRECISION)
#define DIVISOR_LIMIT (2 * PRECISION - 2)

// 2^low <= |x| <= 2^high. The shift drops the sign.
HELPER bool has_exponent(real x, int low, int high)
{
    return (to_bits(x) << 1) - (to_bits(power_of_two(low)) << 1) <= (bits)(high - low) << PRECISION;
}

HELPER bool has_plain_quotient(real a, real b)
{
    return !is_nonzero_up_to(a, LEAST_DIVIDEND) & (magnitude(a) < power_of_two(-LEAST_DIVIDEND)) &
           has_exponent(b, -DIVISOR_LIMIT, DIVISOR_LIMIT);
}

HELPER real plain_quotient(real a, real b)
{
    return copy_sign(fused_quotient(a, magnitude(b)), sign_bit(a) ^ sign_bit(b));
}

SLOW_PATH real any_quotient(real a, real b)
{
    return divide_rounding_once(a, b);
}

EXPORT real __clc_OpFDiv(real a, real b)
{
    return RARELY(!has_plain_quotient(a, b)) ? any_quotient(a, b) : plain_quotient(a, b);
}

#if CLC_FLOAT

EXPORT float __clc_flushed_OpFDiv(float a, float b)
{
    return RARELY(!has_plain_quotient(a, b)) ? flushed_quotient(a, b) : plain_quotient(a, b);
}

#endif
