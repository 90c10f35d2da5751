// The high halves of products, and products that saturate.
#include <clc/integer.h>

EXPORT uword __clc_u_mul_hi(uword x, uword y)
{
    return high_product(x, y);
}

EXPORT uword __clc_s_mul_hi(sword x, sword y)
{
    return signed_high_product(x, y);
}

EXPORT uword __clc_u_mad_hi(uword x, uword y, uword z)
{
    return high_product(x, y) + z;
}

EXPORT uword __clc_s_mad_hi(sword x, sword y, uword z)
{
    return signed_high_product(x, y) + z;
}

#if ELEMENT_BITS < 32

// The result is exact in 32 bits.
EXPORT uword __clc_u_mad_sat(uword x, uword y, uword z)
{
    uint exact = (uint)x * y + z;
    return pick(exact < ALL_BITS, exact, ALL_BITS);
}

EXPORT uword __clc_s_mad_sat(sword x, sword y, sword z)
{
    int exact = x * y + z;
    int lowered = pick(exact < SWORD_MAX, exact, SWORD_MAX);
    return pick(lowered > ~SWORD_MAX, lowered, ~SWORD_MAX);
}

#else

EXPORT uword __clc_u_mad_sat(uword x, uword y, uword z)
{
    uword low = low_product(x, y) + z;
    return pick((high_product(x, y) != 0) | (low < z), ALL_BITS, low);
}

// The sum is exact in two words, and fits in one when the high word only repeats the sign of the low one.
EXPORT uword __clc_s_mad_sat(sword x, sword y, sword z)
{
    uword low = low_product(x, y) + (uword)z;
    uword high = signed_high_product(x, y) + sign_mask(z) + pick(low < (uword)z, 1, 0);
    return pick(high == sign_mask(low), low, signed_limit(high));
}

#endif

#if CLC_INT

// OpenCL defines these only for factors of 24 bits, for which they are the low half of the product.
EXPORT uint __clc_u_mul24(uint x, uint y)
{
    return x * y;
}

EXPORT uint __clc_s_mul24(uint x, uint y)
{
    return x * y;
}

EXPORT uint __clc_u_mad24(uint x, uint y, uint z)
{
    return x * y + z;
}

EXPORT uint __clc_s_mad24(uint x, uint y, uint z)
{
    return x * y + z;
}

#endif
