// SPIR-V's two remainders: OpFRem has the sign of the dividend, and OpFMod that of the divisor.
#include <clc/element.h>

EXPORT element __clc_fmod(element x, element y);
EXPORT element __clc_fdim(element x, element y);

EXPORT element __clc_OpFRem(element x, element y)
{
    return __clc_fmod(x, y);
}

// Where the signs differ, the remainder is measured from the next multiple of y. That is the only rounding.
EXPORT element __clc_OpFMod(element x, element y)
{
    uword size = without_top_bit(to_word(__clc_fmod(x, y)));
    uword complement = to_word(__clc_fdim(from_word(without_top_bit(to_word(y))), from_word(size)));
    bool crosses = has_top_bit(to_word(x) ^ to_word(y)) && size != 0;
    return from_word(pick(crosses, complement, size) | (to_word(y) & TOP_BIT));
}
