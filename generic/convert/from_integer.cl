// An integer of this precision's size to the bits of a floating format, rounded once in any mode.
// The linker extends narrower integers first, and leaves exact conversions to the device.
#include <clc/integer.h>
#include <clc/rounding.h>

HELPER uword from_integer(format f, uword size, bool negative, int mode)
{
    uword zeros = leading_zeros(size);
    uword rounded_size = round_to(f, size << zeros, ELEMENT_BITS - 1 - (int)zeros, negative, mode);
    return pick(size == 0, 0, rounded_size) | sign_in(f, negative);
}

#define FROM_INTEGER(name, result, f)                                                                                  \
    EXPORT result __clc_unsigned_to_##name(uword x, int mode)                                                          \
    {                                                                                                                  \
        return from_integer(f, x, false, mode);                                                                        \
    }                                                                                                                  \
    EXPORT result __clc_signed_to_##name(sword x, int mode)                                                            \
    {                                                                                                                  \
        return from_integer(f, absolute(x), x < 0, mode);                                                              \
    }

FROM_INTEGER(half, ushort, HALF_FORMAT)
FROM_INTEGER(float, uint, FLOAT_FORMAT)
#if CLC_DOUBLE
FROM_INTEGER(double, ulong, DOUBLE_FORMAT)
#endif
