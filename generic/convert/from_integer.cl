// An integer of this precision's size to the bits of a floating format, rounded once in any mode.
// The linker extends narrower integers first, and leaves exact conversions to the device.
#include <clc/integer.h>
#include <clc/rounding.h>

HELPER uword from_integer(format f, uword abs_x, bool negative, int mode)
{
    // |x| = m * 2^(ELEMENT_BITS - 1 - zeros), where m is |x| shifted to the top of the word, with its top bit worth 1.
    uword zeros = leading_zeros(abs_x);
    uword abs_result = round_to(f, abs_x << zeros, ELEMENT_BITS - 1 - (int)zeros, negative, mode);
    return pick(abs_x == 0, 0, abs_result) | sign_in(f, negative);
}

#define FROM_INTEGER(name, result, f)                                                                                  \
    EXPORT result __clc_unsigned_to_##name(uword x, int mode)                                                          \
    {                                                                                                                  \
        return from_integer(f, x, false, mode);                                                                        \
    }                                                                                                                  \
    EXPORT result __clc_signed_to_##name(sword x, int mode)                                                            \
    {                                                                                                                  \
        return from_integer(f, magnitude(x), x < 0, mode);                                                             \
    }

FROM_INTEGER(half, ushort, HALF_FORMAT)
FROM_INTEGER(float, uint, FLOAT_FORMAT)
#if CLC_DOUBLE
FROM_INTEGER(double, ulong, DOUBLE_FORMAT)
#endif
