// The value that a floating-point atomic stores. The linker puts the compare-exchange loop around it.
#include "combine.h"

#if FLOATING

EXPORT element __clc_OpAtomicFAddEXT(element old, element value)
{
    return from_word(combine(ADD, to_word(old), to_word(value)));
}

EXPORT element __clc_OpAtomicFMinEXT(element old, element value)
{
    return from_word(combine(MIN, to_word(old), to_word(value)));
}

EXPORT element __clc_OpAtomicFMaxEXT(element old, element value)
{
    return from_word(combine(MAX, to_word(old), to_word(value)));
}

#endif
