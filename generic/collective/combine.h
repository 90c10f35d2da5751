// The operations that reductions, scans and floating-point atomics apply, on the bits of their operands.
#pragma once

#include <clc/element.h>
#if CLC_HALF
#include <clc/half.h>
#endif

enum { ADD, MIN, MAX, UNSIGNED_MIN, UNSIGNED_MAX };

#if FLOATING

// Ordered as the numbers are, with -0 below +0.
HELPER sword order_of(uword x)
{
    return x ^ pick(has_top_bit(x), SWORD_MAX, 0);
}

HELPER uword sum_of(uword a, uword b)
{
#if CLC_HALF
    // Float has over twice half's digits, so rounding this sum twice is harmless.
    return to_word(to_half(from_half(from_word(a)) + from_half(from_word(b))));
#else
    return to_word(from_word(a) + from_word(b));
#endif
}

// As in fmin and fmax, a NaN loses to a number.
HELPER uword combine(int operation, uword a, uword b)
{
    if (operation == ADD)
        return sum_of(a, b);
    uword chosen = pick((order_of(a) < order_of(b)) == (operation == MIN), a, b);
    return pick(without_top_bit(a) > ELEMENT_INFINITY, b, pick(without_top_bit(b) > ELEMENT_INFINITY, a, chosen));
}

// What an exclusive scan gives the first work-item.
HELPER uword identity(int operation)
{
    return operation == ADD ? 0 : operation == MIN ? ELEMENT_INFINITY : ELEMENT_INFINITY | TOP_BIT;
}

// What changes no operand. The identity would turn -0 into +0, and a NaN into an infinity.
HELPER uword neutral(int operation)
{
    return operation == ADD ? TOP_BIT : ALL_BITS;
}

#else

HELPER uword combine(int operation, uword a, uword b)
{
    if (operation == ADD)
        return a + b;
    if (operation == MIN || operation == MAX)
        return pick(((sword)a < (sword)b) == (operation == MIN), a, b);
    return pick((a < b) == (operation == UNSIGNED_MIN), a, b);
}

HELPER uword identity(int operation)
{
    return operation == MIN ? SWORD_MAX : operation == MAX ? TOP_BIT : operation == UNSIGNED_MIN ? ALL_BITS : 0;
}

HELPER uword neutral(int operation)
{
    return identity(operation);
}

#endif
