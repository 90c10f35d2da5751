// What GLSL has and OpenCL C lacks, or defines otherwise. A float's functions need no integer but of 32 bits.
#include <clc/element.h>

// An integer that is ordered as x is, with -0 below +0.
HELPER sword total_rank(element x)
{
    return to_word(x) ^ pick(has_top_bit(to_word(x)), SWORD_MAX, 0);
}

HELPER bool is_no_number(element x)
{
    return (sword)without_top_bit(to_word(x)) > (sword)ELEMENT_INFINITY;
}

// A NaN loses to a number.
HELPER element choose_number(element x, element y, bool takes_y)
{
    return from_word(pick(is_no_number(x) | (takes_y & !is_no_number(y)), to_word(y), to_word(x)));
}

EXPORT element __clc_shader_fmin(element x, element y)
{
    return choose_number(x, y, total_rank(y) < total_rank(x));
}

EXPORT element __clc_shader_fmax(element x, element y)
{
    return choose_number(x, y, total_rank(x) < total_rank(y));
}

#if CLC_FLOAT

#include <clc/half_bits.h>

// The same by the device's comparisons. Of equal numbers y is taken, unless y is the wrong zero. For nearly every
// constant y, one comparison is all that remains.
EXPORT float __clc_device_shader_fmin(float x, float y)
{
    return pick(!(x < y) & (y == y) & ((to_bits(y) != 0) | (to_bits(x) != SIGN_BIT)), y, x);
}

EXPORT float __clc_device_shader_fmax(float x, float y)
{
    return pick(!(x > y) & (y == y) & ((to_bits(y) != SIGN_BIT) | (to_bits(x) != 0)), y, x);
}

// These two have the half in the low 16 bits of a word, and the second ignores the others.
EXPORT uint __clc_shader_pack_half(float x)
{
    return nearest_half_bits(x);
}

EXPORT float __clc_shader_unpack_half(uint word)
{
    return float_of_half_bits(word & 0xffff);
}

// OpQuantizeToF16, which flushes what would be a subnormal half.
EXPORT float __clc_shader_quantize(float x)
{
    uint word = nearest_half_bits(x);
    return float_of_half_bits(pick((word & HALF_INFINITY_BITS) == 0, word & HALF_SIGN_BIT, word));
}

// SwiftShader converts a uint in two roundings. Each half of the word is exact, so only their sum is rounded.
EXPORT float __clc_shader_from_uint(uint n)
{
    return (float)(int)(n >> 16) * 0x1p16f + (float)(int)(n & 0xffff);
}

// Towards zero, saturated, and 0 for a NaN.
EXPORT int __clc_shader_to_int(float x)
{
    bool fits = abs_bits(x) < abs_bits(0x1p31f);
    return pick(fits, (int)pick(fits, x, 0), pick(is_nan(x), 0, ((int)to_bits(x) >> 31) ^ SWORD_MAX));
}

// As unsigned integers, the bits of every negative x are above those of infinity. From 2^31 on x is a multiple of 2^8.
EXPORT uint __clc_shader_to_uint(float x)
{
    bool is_low = to_bits(x) < to_bits(0x1p31f);
    uint high =
        pick(to_bits(x) < to_bits(0x1p32f), to_bits(x) << 8 | SIGN_BIT, pick(to_bits(x) > INFINITY_BITS, 0, ALL_BITS));
    return pick(is_low, (uint)(int)pick(is_low, x, 0), high);
}

#endif
