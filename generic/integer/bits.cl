// Counting, rotating and joining bits.
#include <clc/integer.h>

EXPORT uword __clc_popcount(uword x)
{
    return count_ones(x);
}

EXPORT uword __clc_clz(uword x)
{
    return leading_zeros(x);
}

// Subtracting 1 turns the trailing zeros, and no other zero, into ones.
EXPORT uword __clc_ctz(uword x)
{
    return count_ones(~x & (x - 1));
}

EXPORT uword __clc_rotate(uword x, uword count)
{
    return x << (count & (ELEMENT_BITS - 1)) | x >> (-count & (ELEMENT_BITS - 1));
}

#if !CLC_LONG

#if CLC_CHAR
typedef ushort doubled;
#elif CLC_SHORT
typedef uint doubled;
#else
typedef ulong doubled;
#endif

EXPORT doubled __clc_u_upsample(uword high, uword low)
{
    return (doubled)high << ELEMENT_BITS | low;
}

EXPORT doubled __clc_s_upsample(uword high, uword low)
{
    return __clc_u_upsample(high, low);
}

#endif
