// A shorter way for ordinary arguments, on a device that can skip the general one.
#pragma once

#include <clc/bits.h>

// The value of `general`, which holds for all arguments; but if the target skips loops, `quick` where `is_ordinary`.
// Intel's runtime runs both sides of a plain branch in vector code, so the branch holds a loop that runs once. Its step
// is in [1, 2) and depends on the data: with a plainer one the compiler removes the loop, or does not vectorise. The
// first test stands outside the loop, since in a vector form the compiler would move `general` ahead of it.
#if CLC_SKIPS_LOOPS && !CLC_HALF
#define IF_ORDINARY(is_ordinary, quick, general)                                                                       \
    ({                                                                                                                 \
        bool is_quick = (is_ordinary);                                                                                 \
        real first = (quick), chosen = first;                                                                          \
        if (RARELY(!is_quick)) {                                                                                       \
            real left = 1, step = from_bits((to_bits(first) & FRACTION_MASK) | ONE_BITS);                              \
            do {                                                                                                       \
                chosen = pick(is_quick, first, general);                                                               \
                left -= step;                                                                                          \
            } while (RARELY(left > 0));                                                                                \
        }                                                                                                              \
        chosen;                                                                                                        \
    })
#else
#define IF_ORDINARY(is_ordinary, quick, general) ((void)sizeof(is_ordinary), (void)sizeof(quick), general)
#endif

// low <= x < high, for positive ends, by one comparison.
HELPER bool is_within(real x, real low, real high)
{
    return to_bits(x) - to_bits(low) < to_bits(high) - to_bits(low);
}

HELPER bool is_positive_normal(real x)
{
    return is_within(x, power_of_two(EXPONENT_MIN), INFINITE);
}
