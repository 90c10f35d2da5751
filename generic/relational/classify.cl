// Classification by bits, which neither flushing nor a compiler's assumption of finite values can change.
#include <clc/element.h>

#if FLOATING

HELPER sword abs_word(element x)
{
    return without_top_bit(to_word(x));
}

EXPORT bool __clc_OpIsNan(element x)
{
    return abs_word(x) > (sword)ELEMENT_INFINITY;
}

EXPORT bool __clc_OpIsInf(element x)
{
    return abs_word(x) == (sword)ELEMENT_INFINITY;
}

EXPORT bool __clc_OpIsFinite(element x)
{
    return abs_word(x) < (sword)ELEMENT_INFINITY;
}

EXPORT bool __clc_OpIsNormal(element x)
{
    return (uword)(abs_word(x) - ELEMENT_IMPLICIT_BIT) < (uword)(ELEMENT_INFINITY - ELEMENT_IMPLICIT_BIT);
}

EXPORT bool __clc_OpSignBitSet(element x)
{
    return has_top_bit(to_word(x));
}

EXPORT bool __clc_OpUnordered(element x, element y)
{
    return pick(abs_word(x) > abs_word(y), abs_word(x), abs_word(y)) > (sword)ELEMENT_INFINITY;
}

EXPORT bool __clc_OpOrdered(element x, element y)
{
    return !__clc_OpUnordered(x, y);
}

// The two zeros are the only equal numbers with different bits.
EXPORT bool __clc_OpLessOrGreater(element x, element y)
{
    return __clc_OpOrdered(x, y) & (to_word(x) != to_word(y)) & ((abs_word(x) | abs_word(y)) != 0);
}

#endif
