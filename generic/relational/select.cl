// Choosing between two values, whole or bit by bit. Floating values move as bits, so NaNs keep their payloads.
#include <clc/element.h>

EXPORT element __clc_bitselect(element a, element b, element c)
{
    return from_word(to_word(a) ^ ((to_word(a) ^ to_word(b)) & to_word(c)));
}

EXPORT element __clc_select(element a, element b, uword c)
{
    return from_word(pick(c != 0, to_word(b), to_word(a)));
}

// One lane of the vector form, which tests only the top bit.
EXPORT element __clc_select_lane(element a, element b, uword c)
{
    return from_word(pick(has_top_bit(c), to_word(b), to_word(a)));
}
