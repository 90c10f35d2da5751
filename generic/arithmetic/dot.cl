// dot(a, b): the products are added from the first lane to the last, and each step is rounded.
// Half works in float, where its products are exact, and rounds the sum.
#include <clc/element.h>
#include <clc/operators.h>

#if CLC_HALF
#include <clc/half.h>
#define TO_REAL from_half
#define FROM_REAL to_half
#else
#define TO_REAL
#define FROM_REAL
#endif

// A factor above 2^(emin / 2 + P) is a multiple of 2^(emin / 2), so every product of two, and every sum of those, is a
// multiple of 2^emin: zero or normal. No half is that small.
HELPER bool may_flush(real x)
{
    bool can_flush = !CLC_HAS_SUBNORMALS & (RESULT_PRECISION == PRECISION);
    return can_flush && is_nonzero_up_to(x, EXPONENT_MIN / 2 + PRECISION);
}

EXPORT real __clc_mad(real a, real b, real c);

SLOW_PATH real outlined_mad(real a, real b, real c)
{
    return __clc_mad(a, b, c);
}

// sum + a * b with both roundings, and with gradual underflow if `gradual`.
HELPER real add_term(bool gradual, real sum, real a, real b)
{
    return gradual ? outlined_mad(a, b, sum) : unfused_mad(a, b, sum);
}

#define DOT(lanes)                                                                                                     \
    typedef element element##lanes VECTOR(lanes);                                                                      \
    HELPER element sum_products(bool gradual, element##lanes a, element##lanes b)                                      \
    {                                                                                                                  \
        real sum = -0.0;                                                                                               \
        FOR_LANES (i, lanes)                                                                                           \
            sum = add_term(gradual, sum, TO_REAL(a[i]), TO_REAL(b[i]));                                                \
        return FROM_REAL(sum);                                                                                         \
    }                                                                                                                  \
    EXPORT element __clc_OpDot(element##lanes a, element##lanes b)                                                     \
    {                                                                                                                  \
        bool gradual = false;                                                                                          \
        FOR_LANES (i, lanes)                                                                                           \
            gradual = gradual || may_flush(TO_REAL(a[i])) || may_flush(TO_REAL(b[i]));                                 \
        return __builtin_expect(gradual, 0) ? sum_products(true, a, b) : sum_products(false, a, b);                    \
    }

DOT(2)
DOT(3)
DOT(4)
DOT(8)
DOT(16)
