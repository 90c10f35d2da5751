// log_b x = e log_b 2 + log(1 + f) / ln b, with x = (1 + f) 2^e. For log and log1p, 1 + f is in [3/4, 3/2): with those
// ends log1p's f is exact.
#include "log.coef.h"
#include "steps.h"
#if CLC_DOUBLE
#include "generic/math/log.h"
#else
#include "targets/fused/log.h"
#endif

#if CLC_DOUBLE

// log(1 + f) = (f - f^2 / 2) + s (z p(z) + f^2 / 2), with s = f / (2 + f) and z = s^2, as in generic/math/log.h.
HELPER pair reduced_log(real f)
{
    real s = f * near_reciprocal(2 + f), z = s * s, factor = -0.5 * f;
    pair head = fast_two_fma(factor, f, f);
    return (pair){head.hi, fma(s, fma(z, POLYNOMIAL(z, WIDE_LOG_TAIL), -factor * f), head.lo)};
}

HELPER real natural(real f, int e)
{
    return round_pair(add_multiple(reduced_log(f), e, LN2_HI, LN2_LO));
}

// With this start, log(1 + f) / ln b is at most half of a first term that is not 0.
#define OTHER_RANGE_START SQRT_HALF

HELPER pair plus_log_times(real first, real f, pair factor)
{
    pair y = reduced_log(f), head = fast_two_fma(y.hi, factor.hi, first);
    return (pair){head.hi, fma(y.lo, factor.hi, fma(y.hi, factor.lo, head.lo))};
}

HELPER real binary(unpacked u)
{
    return round_pair(plus_log_times(u.e, u.m - 1, LOG2_E));
}

HELPER real decimal(unpacked u)
{
    pair y = plus_log_times(u.e * LOG10_2_HI, u.m - 1, LOG10_E);
    return y.hi + fma((real)u.e, LOG10_2_LO, y.lo);
}

#else

// Where the two terms cancel, the last sum is exact. Float's ln 2 is within 0.05 ULP.
HELPER real natural(real f, int e)
{
    return fma((real)e, WHOLE_LN2, fma(f * f, POLYNOMIAL(f, WIDE_LOG_TAIL), f));
}

#define OTHER_RANGE_START LOG_RANGE_START

HELPER real binary(unpacked u)
{
    return binary_log((scaled){u.m, u.e});
}

HELPER real decimal(unpacked u)
{
    return decimal_log((scaled){u.m, u.e});
}

#endif

// y for a normal x > 0, and otherwise what any logarithm of x is.
HELPER real or_special(real x, real y)
{
    return pick(high_word(x) - HIGH_IMPLICIT_BIT < HIGH_EXPONENT - HIGH_IMPLICIT_BIT, y, special_logarithm(x));
}

BUILTIN real __clc_log(real x)
{
    unpacked normal = clear_of_subnormals(x), u = around_one(normal, 0.75);
    return or_special(normal.m, natural(u.m - 1, u.e));
}

BUILTIN real __clc_log2(real x)
{
    unpacked normal = clear_of_subnormals(x);
    return or_special(normal.m, binary(around_one(normal, OTHER_RANGE_START)));
}

BUILTIN real __clc_log10(real x)
{
    unpacked normal = clear_of_subnormals(x);
    return or_special(normal.m, decimal(around_one(normal, OTHER_RANGE_START)));
}

// f = x 2^-e + (2^-e - 1). Four times 2^-e is normal for every e. An x just below 1/2 rounds up in the sum, but its f
// is exact only with e = 0.
BUILTIN real __clc_log1p(real x)
{
    real sum = 1 + x;
    int e = around_one((unpacked){pick_high(sum == 1.5, 1, sum), 0}, 0.75).e;
    uint field = (uint)e << HIGH_FRACTION_BITS;
    real f = with_high_word(x, high_word(x) - field) + fma(from_high_word(high_word((real)4) - field), 0.25, -1);
    return or_special(sum, signed_as(natural(f, e), x));
}
