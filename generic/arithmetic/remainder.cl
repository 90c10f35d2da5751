// SPIR-V's two remainders: OpFRem has the sign of the dividend, and OpFMod that of the divisor.
#include <clc/element.h>

EXPORT element __clc_fmod(element x, element y);
EXPORT element __clc_fdim(element x, element y);

EXPORT element __clc_OpFRem(element x, element y)
{
    return __clc_fmod(x, y);
}

// With r = |fmod(x, y)|, the magnitude is r, or |y| - r where the signs differ and r > 0. That is the only rounding.
EXPORT element __clc_OpFMod(element x, element y)
{
    uword abs_rest = without_top_bit(to_word(__clc_fmod(x, y)));
    uword complement = to_word(__clc_fdim(from_word(without_top_bit(to_word(y))), from_word(abs_rest)));
    bool crosses = has_top_bit(to_word(x) ^ to_word(y)) && abs_rest != 0;
    return from_word(pick(crosses, complement, abs_rest) | (to_word(y) & TOP_BIT));
}
