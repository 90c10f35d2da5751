// The type being compiled, for code that serves integers too, or that needs half as it is stored.
// One of CLC_CHAR, CLC_SHORT, CLC_INT, CLC_LONG, CLC_HALF, CLC_FLOAT and CLC_DOUBLE is defined.
//
// `element` is that type, and `sword` and `uword` are the integers of its size. SPIR-V's integers have no sign, so
// one signature serves both, and the name of a builtin says which is meant.
#pragma once

#include <clc/real.h>

#if CLC_CHAR
typedef char sword;
typedef uchar uword;
#define ELEMENT_BITS 8
#elif CLC_SHORT || CLC_HALF
typedef short sword;
typedef ushort uword;
#define ELEMENT_BITS 16
#elif CLC_INT || CLC_FLOAT
typedef int sword;
typedef uint uword;
#define ELEMENT_BITS 32
#else
typedef long sword;
typedef ulong uword;
#define ELEMENT_BITS 64
#endif

#define FLOATING (CLC_HALF || CLC_FLOAT || CLC_DOUBLE)

#if CLC_HALF
typedef half element;
#define ELEMENT_FRACTION_BITS 10
#elif FLOATING
typedef real element;
#define ELEMENT_FRACTION_BITS FRACTION_BITS
#else
typedef sword element;
#endif

#define ALL_BITS ((uword)-1)
#define TOP_BIT ((uword)((uword)1 << (ELEMENT_BITS - 1)))
#define SWORD_MAX ((sword)(TOP_BIT - 1))

// For a floating element: the bits of its least normal number, and of infinity.
#define ELEMENT_IMPLICIT_BIT ((uword)((uword)1 << ELEMENT_FRACTION_BITS))
#define ELEMENT_INFINITY ((uword)(TOP_BIT - ELEMENT_IMPLICIT_BIT))

#if !CLC_DOUBLE
PICK_FOR(long)
PICK_FOR(ulong)
#endif

HELPER uword to_word(element x)
{
    return __builtin_astype(x, uword);
}

HELPER element from_word(uword w)
{
    return __builtin_astype(w, element);
}

HELPER bool has_top_bit(uword w)
{
    return (sword)w < 0;
}

HELPER uword without_top_bit(uword w)
{
    return w & SWORD_MAX;
}
