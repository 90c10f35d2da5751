// IEEE 754's results, subnormal ones too, from a device whose own instruction is right wherever it meets no subnormal.
// The instruction does the work, and a test finds the few cases for the software.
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

// A flushed operand makes a quotient zero, infinite or a NaN. Devices differ on rounding up to 2^emin.
HELPER bool is_at_an_end(real y)
{
    return (bits)abs_bits(y) - IMPLICIT_BIT - 1 >= INFINITY_BITS - IMPLICIT_BIT - 1;
}

// The software is right for every lane, so nothing is left to choose after it.
EXPORT real __clc_device_tested_OpFAdd(real a, real b)
{
    return RARELY(may_flush_sum(a, b)) ? untested_sum(a, b) : a + b;
}

EXPORT real __clc_device_tested_OpFSub(real a, real b)
{
    return RARELY(may_flush_sum(a, b)) ? untested_sum(a, xor_sign(b, SIGN_BIT)) : a - b;
}

EXPORT real __clc_device_tested_OpFMul(real a, real b)
{
    return RARELY(may_flush_product(a, b)) ? untested_product(a, b) : a * b;
}

EXPORT real __clc_device_tested_OpFDiv(real a, real b)
{
    real y = a / b;
    return RARELY(is_at_an_end(y)) ? untested_quotient(a, b) : y;
}

// Factors above 2^(emin / 2 + P) have a product that is a multiple of 2^emin, as is a term above 2^(emin + P). So the
// result is zero or normal.
EXPORT real __clc_device_tested_fma(real a, real b, real c)
{
    const int least_factor = EXPONENT_MIN / 2 + PRECISION;
    bool may_flush = is_nonzero_up_to(a, least_factor) | is_nonzero_up_to(b, least_factor) |
                     is_nonzero_up_to(c, EXPONENT_MIN + PRECISION);
    return RARELY(may_flush) ? untested_fma(a, b, c) : fma(a, b, c);
}

#endif
