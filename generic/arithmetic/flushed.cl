// A program's own float arithmetic where subnormals are flushed, for a device that does not give those results by
// itself. The linker has passed each operand that may be subnormal through __clc_flush. __clc_flushed_NAME serves any
// device, and __clc_device_flushed_NAME one whose own instruction is IEEE 754's.
#include <clc/flushing.h>
#include <clc/operators.h>

#if CLC_FLOAT

#include "divide.h"
#include "fused.h"

#define LEAST_NORMAL 0x1p-126f

EXPORT float __clc_flush(float x)
{
    return flushed(x);
}

// A sum below 2^emin is exact.
EXPORT float __clc_device_flushed_OpFAdd(float a, float b)
{
    return flushed(a + b);
}

EXPORT float __clc_device_flushed_OpFSub(float a, float b)
{
    return flushed(a - b);
}

// Among the subnormals, (1 - 2^-P) 2^emin would round up to a normal number. Twice that value is itself normal.
HELPER float zero_if_tiny(float doubled, float x)
{
    return zero_if((to_bits(doubled) & (INFINITY_BITS - IMPLICIT_BIT)) == 0, x);
}

EXPORT float __clc_device_flushed_OpFMul(float a, float b)
{
    return zero_if_tiny((a + a) * b, a * b);
}

EXPORT float __clc_device_flushed_fma(float a, float b, float c)
{
    return zero_if_tiny(fma(a + a, b, c + c), fma(a, b, c));
}

// No quotient of two significands lies between 1 - 2^-P and 1.
EXPORT float __clc_device_flushed_OpFDiv(float a, float b)
{
    return zero_if(magnitude(a) * (1 / LEAST_NORMAL) < magnitude(b), a / b);
}

// A sum that is tiny has the sign of its larger term. Of equal terms, both must be negative.
EXPORT float __clc_flushed_OpFAdd(float a, float b)
{
    float sum = a + b;
    uint sign = pick(abs_bits(a) > abs_bits(b), sign_bit(a),
                     pick(abs_bits(a) < abs_bits(b), sign_bit(b), sign_bit(a) & sign_bit(b)));
    return pick(has_zero_exponent(sum), from_bits(sign), sum);
}

EXPORT float __clc_flushed_OpFSub(float a, float b)
{
    return __clc_flushed_OpFAdd(a, xor_sign(b, SIGN_BIT));
}

// Up to 2^emin the doubled product decides: half of its exponent field is 1 for that number, and 0 below.
EXPORT float __clc_flushed_OpFMul(float a, float b)
{
    int doubled = abs_bits((a + a) * b);
    float tiny = from_bits((doubled >> 1 & IMPLICIT_BIT) | (sign_bit(a) ^ sign_bit(b)));
    bool is_small = (doubled <= abs_bits(2 * LEAST_NORMAL)) & is_finite(a) & is_finite(b);
    return pick(is_small, tiny, unfolded_product(a, b));
}

EXPORT float __clc_flushed_OpFDiv(float a, float b)
{
    return flushed_quotient(a, b);
}

// For a device that has what fused.h needs, and whose products flush. With a = u 2^j and b = v 2^k, the exponent field
// of a alone is 2^j, and that of b flipped is 2^(1 - k); for a zero or an infinity they are the special factor. The
// further powers of two keep each product but the last within range.
EXPORT float __clc_device_fused_flushed_OpFDiv(float a, float b)
{
    float power = from_bits(to_bits(a) & INFINITY_BITS);
    bool is_small = power < 1;
    float u = from_bits((to_bits(a) & ~INFINITY_BITS) | to_bits(pick(is_small, 2.0f, 0.5f)));
    float y = fused_quotient(u, significand(b)) * power * from_bits((to_bits(b) ^ INFINITY_BITS) & ~FRACTION_MASK);
    return pick((a != a) | (b != b), NOT_A_NUMBER, y * pick(is_small, 0.25f, 1.0f));
}

// With no subnormal about, any device's comparisons will do. From 2^(P - 1) on a float is an integer, so the sum
// rounds.
EXPORT float __clc_flushed_floor(float x)
{
    float nearest = from_bits(to_bits((magnitude(x) + INTEGER_THRESHOLD) - INTEGER_THRESHOLD) | sign_bit(x));
    return pick(magnitude(x) < INTEGER_THRESHOLD, pick(x < nearest, nearest - 1, nearest), x);
}

EXPORT float __clc_flushed_step(float edge, float x)
{
    return pick(x < edge, 0.0f, 1.0f);
}

#elif CLC_DOUBLE

// A double that converts to the flushed float, on a device with any rule for the subnormals.
EXPORT double __clc_flush_for_float(double x)
{
    long size = abs_bits(x), kept = pick(size < abs_bits(0x1p-126 - 0x1p-151), 0, maximum(size, abs_bits(0x1p-126)));
    return from_bits(kept | sign_bit(x));
}

// The product of two floats is exact in double, and a sum that is rounded to odd there may be rounded again.
HELPER double fma_to_odd(float a, float b, float c)
{
    return round_to_odd((pair){(double)a * b, c});
}

// These two are for a device whose double is right wherever no subnormal is met; the first needs float's subnormals.
EXPORT float __clc_device_widened_fma(float a, float b, float c)
{
    return (float)fma_to_odd(a, b, c);
}

EXPORT float __clc_device_widened_flushed_fma(float a, float b, float c)
{
    return (float)__clc_flush_for_float(fma_to_odd(a, b, c));
}

#endif
