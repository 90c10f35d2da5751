// A real to int or long, rounded in any mode and saturated; a NaN gives 0. OpenCL lets a conversion that is not
// saturated give anything out of range, so this serves for it too.
#include <clc/primitives.h>
#include <clc/rounding.h>

// Whether |x| is rounded up from down = floor |x|. Bits tell whether anything was cut off, since the difference of a
// subnormal may be flushed.
HELPER bool rounds_up(real x, real down, bool is_odd, int mode)
{
    real fraction = magnitude(x) - down;
    bool is_nearer = fraction > 0.5 || (fraction == 0.5 && is_odd);
    bool is_inexact = abs_bits(x) != abs_bits(down);
    return (mode == TO_NEAREST_EVEN && is_nearer) || (rounds_away(mode, is_negative(x)) && is_inexact);
}

// `limit` is the largest magnitude that a result with the sign of x can have.
#define TO_INTEGER(name, type, width)                                                                                  \
    HELPER type round_within(real x, type limit, int mode)                                                             \
    {                                                                                                                  \
        bool fits = abs_bits(x) < abs_bits(power_of_two(width));                                                       \
        type down = (type)pick(fits, magnitude(x), 0);                                                                 \
        type abs_result = down + pick(rounds_up(x, (real)down, (down & 1) != 0, mode), 1, 0);                          \
        type within = pick(fits & (down < limit), abs_result, limit);                                                  \
        return pick(is_nan(x), 0, pick(is_negative(x), -within, within));                                              \
    }                                                                                                                  \
    EXPORT type __clc_round_to_u##name(real x, int mode)                                                               \
    {                                                                                                                  \
        return round_within(x, pick(is_negative(x), 0, (type)-1), mode);                                               \
    }                                                                                                                  \
    EXPORT type __clc_round_to_##name(real x, int mode)                                                                \
    {                                                                                                                  \
        return round_within(x, ((type)-1 >> 1) + pick(is_negative(x), 1, 0), mode);                                    \
    }

TO_INTEGER(int, uint, 32)
TO_INTEGER(long, ulong, 64)

// The ends of a narrow type are reals, so x is clamped first, and then one sum or one conversion rounds it. A subnormal
// matters only in the other two modes, which go through int.
#define TO_NARROW(type, low, high)                                                                                     \
    EXPORT type __clc_round_to_##type(real x, int mode)                                                                \
    {                                                                                                                  \
        real within = saturate(x, low, high);                                                                          \
        int n = __clc_round_to_int(x, mode), raised = pick(n < low, low, n);                                           \
        int directed = pick(raised > high, high, raised);                                                              \
        return pick(mode == TO_NEAREST_EVEN, (int)nearest_integer(within).n,                                           \
                    pick(mode == TOWARD_ZERO, (int)within, directed));                                                 \
    }

EACH_NARROW_TYPE(TO_NARROW)
