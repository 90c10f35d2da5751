// IEEE 754's results, subnormal ones too, from a device whose own instruction is right wherever it meets no subnormal.
// The instruction does the work, and a test of its result finds the few cases for the software.
#include <clc/operators.h>

#if !CLC_HALF

EXPORT real __clc_OpFDiv(real a, real b);
EXPORT real __clc_fma(real a, real b, real c);

SLOW_PATH real untested_sum(real a, real b)
{
    return any_sum(a, b);
}

SLOW_PATH real untested_product(real a, real b)
{
    return any_product(a, b);
}

SLOW_PATH real untested_quotient(real a, real b)
{
    return __clc_OpFDiv(a, b);
}

SLOW_PATH real untested_fma(real a, real b, real c)
{
    return __clc_fma(a, b, c);
}

// A subnormal term is below a quarter of the last bit of a larger sum.
HELPER bool is_small_sum(real y)
{
    return abs_bits(y) <= abs_bits(power_of_two(EXPONENT_MIN + PRECISION + 2));
}

// A flushed operand makes a product or a quotient zero, infinite or a NaN. Devices differ on rounding up to 2^emin.
HELPER bool is_at_an_end(real y)
{
    return (bits)abs_bits(y) - IMPLICIT_BIT - 1 >= INFINITY_BITS - IMPLICIT_BIT - 1;
}

HELPER bool is_subnormal(real x)
{
    return (bits)abs_bits(x) - 1 < IMPLICIT_BIT - 1;
}

// The software is right for every lane, so nothing is left to choose after it.
EXPORT real __clc_device_tested_OpFAdd(real a, real b)
{
    real y = a + b;
    return RARELY(is_small_sum(y)) ? untested_sum(a, b) : y;
}

EXPORT real __clc_device_tested_OpFSub(real a, real b)
{
    return __clc_device_tested_OpFAdd(a, xor_sign(b, SIGN_BIT));
}

EXPORT real __clc_device_tested_OpFMul(real a, real b)
{
    real y = a * b;
    return RARELY(is_at_an_end(y)) ? untested_product(a, b) : y;
}

EXPORT real __clc_device_tested_OpFDiv(real a, real b)
{
    real y = a / b;
    return RARELY(is_at_an_end(y)) ? untested_quotient(a, b) : y;
}

// A subnormal factor may count beside a huge one, which the result does not show.
EXPORT real __clc_device_tested_fma(real a, real b, real c)
{
    real y = fma(a, b, c);
    return RARELY(is_small_sum(y) | is_subnormal(a) | is_subnormal(b)) ? untested_fma(a, b, c) : y;
}

#endif
