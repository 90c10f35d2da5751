// The logarithm as a pair, for every function that is built on it.
// log x = e ln 2 + log(1 + f), with x = (1 + f) * 2^e and 1 + f in [sqrt(1/2), sqrt(2)). f is exact.
#pragma once

#include "exp.coef.h"
#include "log.coef.h"
#include <clc/exponent.h>
#include <clc/polynomial.h>

// f and e, for a finite x > 0.
HELPER scaled log_reduce(real x)
{
    scaled u = unpack_from(x, SQRT_HALF);
    return (scaled){u.m - 1, u.e};
}

// log(1 + f) within about 0.2 ULP: f - f^2 / 2 is kept whole.
HELPER pair log1p_reduced(real f)
{
    pair head = add_product(-0.5 * f, f, f);
#if CLC_DOUBLE
    // A polynomial in f would need 20 terms. With s = f / (2 + f), log(1 + f) = 2 atanh s and 2s = f - (1 - s) f^2 / 2.
    real s = f * reciprocal(2 + f);
    real z = s * s;
    return (pair){head.hi, madd(s, madd(z, POLYNOMIAL(z, LOG_TAIL), 0.5 * f * f), head.lo)};
#else
    return (pair){head.hi, madd(f * f * f, POLYNOMIAL(f, LOG_TAIL), head.lo)};
#endif
}

// e ln 2 + y, for |y| < ln 2. The product with LN2_HI is exact.
HELPER pair plus_octaves(pair y, whole e)
{
    real octaves = to_real(e);
    pair head = fast_two_sum(octaves * LN2_HI, y.hi);
    return (pair){head.hi, madd(octaves, LN2_LO, head.lo) + y.lo};
}

// log(u * 2^e), for a tight u >= 1.
HELPER pair log_of_pair(pair u, whole e)
{
    // The low part joins f, so that a u close to 1 loses nothing. What is then left over counts as lo / (1 + f).
    scaled r = unpack_normal(u.hi, SQRT_HALF);
    pair f = fast_two_sum(r.m - 1, u.lo * power_of_two(-least(r.e, 2 * PRECISION)));
    return plus_octaves(plus_low(log1p_reduced(f.hi), madd(-f.hi, f.lo, f.lo)), r.e + e);
}

// log((1 + f) * 2^e) with 10 bits more than float has and 13 more than double; not tight.
// log(1 + f) = 2s + s^3 * (2/3 + s^2 * tail), with s = f / (2 + f).
HELPER pair log_precisely(scaled reduced)
{
    // f - 2s is exact, and what s (2 + f) lacks of f gives the low part of s.
    real f = reduced.m;
    real inverse = reciprocal(2 + f);
    real s = f * inverse;
    pair rest = two_product(s, f);
    real s_lo = ((madd(-2, s, f) - rest.hi) - rest.lo) * inverse;

    pair z = two_product(s, s);
    real tail = POLYNOMIAL(z.hi, PRECISE_LOG_TAIL);
    pair factor = plus_low(add_product(z.hi, tail, TWO_THIRDS.hi), madd(z.lo, tail, TWO_THIRDS.lo));
    pair y = fast_add(2 * s, multiply(multiply(z, s), factor));

    // The slope of 2 atanh s is 2 / (1 - s^2).
    return plus_octaves((pair){y.hi, madd(s_lo, madd(z.hi, madd(z.hi, 2, 2), 2), y.lo)}, reduced.e);
}

// y for a finite x > 0, and otherwise what any logarithm of x is.
HELPER real log_special(real x, real y)
{
    // Drivers make is_zero a floating comparison, which may flush; so negative numbers are set aside first.
    return pick(is_positive(x), y, pick(to_bits(x) > SIGN_BIT, NOT_A_NUMBER, pick(is_zero(x), -INFINITE, x)));
}
