// Comparisons of doubles and of 64-bit integers.
#include "binary64.h"

HELPER bool is_equal(words a, words b)
{
    return ((a.lo ^ b.lo) | (a.hi ^ b.hi)) == 0;
}

// Signed integers are ordered as unsigned ones are after this.
HELPER words offset(words a)
{
    return (words){a.lo, a.hi ^ SIGN_BIT};
}

// An unsigned integer that is ordered as the double is, with both zeros alike.
HELPER words rank(words a)
{
    return offset(negate_by((words){a.lo, a.hi & ~SIGN_BIT}, sign_mask(a.hi)));
}

HELPER bool are_ordered(words a, words b)
{
    return maximum(size_key(a), size_key(b)) <= HIGH_INFINITY;
}

#define DEFINE(name, expression)                                                                                       \
    EXPORT bool __clc_soft_##name(OPERAND(a), OPERAND(b))                                                              \
    {                                                                                                                  \
        const words a = WORDS_OF(a), b = WORDS_OF(b);                                                                  \
        return expression;                                                                                             \
    }

#define Equal(a, b) is_equal(a, b)
#define NotEqual(a, b) !is_equal(a, b)
#define LessThan(a, b) is_below(a, b)
#define GreaterThan(a, b) is_below(b, a)
#define LessThanEqual(a, b) !is_below(b, a)
#define GreaterThanEqual(a, b) !is_below(a, b)

#define OF_DOUBLES(relation)                                                                                           \
    DEFINE(OpFOrd##relation, are_ordered(a, b) & relation(rank(a), rank(b)))                                           \
    DEFINE(OpFUnord##relation, !are_ordered(a, b) | relation(rank(a), rank(b)))
#define OF_ALL(relation)                                                                                               \
    OF_DOUBLES(relation)                                                                                               \
    DEFINE(OpU##relation, relation(a, b))                                                                              \
    DEFINE(OpS##relation, relation(offset(a), offset(b)))

OF_DOUBLES(Equal)
OF_DOUBLES(NotEqual)
OF_ALL(LessThan)
OF_ALL(GreaterThan)
OF_ALL(LessThanEqual)
OF_ALL(GreaterThanEqual)
DEFINE(OpOrdered, are_ordered(a, b))
DEFINE(OpUnordered, !are_ordered(a, b))
DEFINE(OpLessOrGreater, are_ordered(a, b) & !is_equal(rank(a), rank(b)))
DEFINE(OpIEqual, is_equal(a, b))
DEFINE(OpINotEqual, !is_equal(a, b))
