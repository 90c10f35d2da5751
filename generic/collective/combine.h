// The operations that reductions, scans and floating-point atomics apply, on the bits of their operands.
#pragma once

#include <clc/element.h>
#if CLC_HALF
#include <clc/half.h>
#endif

enum { ADD, MIN, MAX, UNSIGNED_MIN, UNSIGNED_MAX };

#if FLOATING

// Ordered as the numbers are, with -0 below +0.
HELPER sword total_order_key(uword x)
{
    return x ^ pick(has_top_bit(x), SWORD_MAX, 0);
}

#if !CLC_HALF && !CLC_HAS_SUBNORMALS

EXPORT real __clc_fma(real a, real b, real c);

SLOW_PATH real outlined_sum(real a, real b)
{
    return __clc_fma(a, 1, b);
}

// 0 < |x| <= 2^(emin + P - 1). Any other number is a multiple of 2^emin, and so is a sum of two: zero or normal.
HELPER bool may_flush(uword x)
{
    return without_top_bit(x) - 1 < PRECISION * IMPLICIT_BIT;
}

#endif

HELPER uword sum_of(uword a, uword b)
{
#if CLC_HALF
    // Float has over twice half's digits, so rounding this sum twice is harmless.
    return to_word(to_half(from_half(from_word(a)) + from_half(from_word(b))));
#else
#if !CLC_HAS_SUBNORMALS
    if (__builtin_expect(may_flush(a) || may_flush(b), 0))
        return to_word(outlined_sum(from_word(a), from_word(b)));
#endif
    return to_word(from_word(a) + from_word(b));
#endif
}

// As in fmin and fmax, a NaN loses to a number.
HELPER uword combine(int operation, uword a, uword b)
{
    if (operation == ADD)
        return sum_of(a, b);
    uword chosen = pick((total_order_key(a) < total_order_key(b)) == (operation == MIN), a, b);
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
