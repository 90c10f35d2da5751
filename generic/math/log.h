// The logarithm as a pair, for every function that is built on it.
// log x = e ln 2 + log(1 + f), with x = (1 + f) * 2^e and 1 + f in [sqrt(1/2), sqrt(2)). f is exact.
#pragma once

#include "exp.coef.h"
#include "log.coef.h"
#include <clc/exponent.h>
#include <clc/loose.h>
#include <clc/polynomial.h>

// f and e, for a finite x > 0.
HELPER scaled log_reduce(real x)
{
    scaled u = unpack_from(x, SQRT_HALF);
    return (scaled){u.m - 1, u.e};
}

// low + log(1 + f) - (f - f^2 / 2).
HELPER real plus_log_tail(real f, real low)
{
#if CLC_DOUBLE
    // A polynomial in f would need 20 terms. With s = f / (2 + f), log(1 + f) = 2 atanh s and 2s = f - (1 - s) f^2 / 2.
    real s = f * reciprocal(2 + f);
    real z = s * s;
    return madd(s, madd(z, POLYNOMIAL(z, LOG_TAIL), 0.5 * f * f), low);
#else
    return madd(f * f * f, POLYNOMIAL(f, LOG_TAIL), low);
#endif
}

// log(1 + f) within about 0.2 ULP: the rounding of f - f^2 / 2 is kept.
HELPER pair log1p_reduced(real f)
{
    pair head = add_product(-0.5 * f, f, f);
    return (pair){head.hi, plus_log_tail(f, head.lo)};
}

// e ln 2 + log(1 + f) + small, in the same way.
HELPER pair log_of_parts(real f, whole e, real small)
{
    // The product with LN2_HI is exact. Taken in this order, so are the terms' differences from the head.
    real octaves = to_real(e), head = madd(octaves, LN2_HI, madd(-0.5 * f, f, f));
    real lost = madd(-0.5 * f, f, madd(octaves, LN2_HI, -head) + f);
    return (pair){head, plus_log_tail(f, madd(octaves, LN2_LO, lost) + small)};
}

// log(u * 2^e), for a u >= 1 whose low part is below 2^-11 of it.
HELPER pair log_of_pair(pair u, whole e)
{
    // The low part joins f, so that a u close to 1 loses nothing. What is then left over counts as lo / (1 + f).
    scaled r = unpack_normal(u.hi, SQRT_HALF);
    pair f = fast_two_sum(r.m - 1, u.lo * power_of_two(-least(r.e, 2 * PRECISION)));
    return log_of_parts(f.hi, r.e + e, madd(-f.hi, f.lo, f.lo));
}

// log(1 + f) = 2 atanh s with s = f / (2 + f), to 10 bits more than float has and 13 more than double; not tight.
#if CLC_FMA || CLC_DOUBLE

// 2 atanh s = 2s + s^3 * (2/3 + s^2 * tail).
HELPER pair log1p_precisely(real f)
{
    // f - 2s is exact, and what s (2 + f) lacks of f gives the low part of s.
    real inverse = reciprocal(2 + f);
    real s = f * inverse;
    pair rest = two_product(s, f);
    real s_lo = ((madd(-2, s, f) - rest.hi) - rest.lo) * inverse;

    pair z = two_product(s, s);
    real tail = POLYNOMIAL(z.hi, PRECISE_LOG_TAIL);
    pair factor = plus_low(add_product(z.hi, tail, TWO_THIRDS.hi), madd(z.lo, tail, TWO_THIRDS.lo));
    pair y = fast_add(2 * s, multiply(multiply(z, s), factor));

    // The slope of 2 atanh s is 2 / (1 - s^2).
    return (pair){y.hi, madd(s_lo, madd(z.hi, madd(z.hi, 2, 2), 2), y.lo)};
}

#else

// With h the first 12 bits of s, atanh s = atanh h + (s - h) / (1 - s h), and every product that counts is exact.
HELPER pair log1p_precisely(real f)
{
    real h = rounded_half(f * reciprocal(2 + f)), f_head = upper_half(f);
    real left = madd(-h, f - f_head, madd(-h, f_head, madd(-2, h, f)));
    real step = left * reciprocal(madd(0.5 - 0.5 * h, f, 1));

    // 2 atanh h = h * (2 + 2/3 z + z^2 * tail), and 2 + g is the first 12 bits of that factor.
    real z = h * h, g = on_grid(z * TWO_THIRDS.hi, 1.0 / 1024);
    real rest = madd(madd(-1.5, g, z), TWO_THIRDS.hi, z * z * POLYNOMIAL(z, PRECISE_LOG_TAIL));
    return (pair){h * (2 + g), madd(h, rest, step)};
}

#endif

// log((1 + f) * 2^e) in the same way.
HELPER pair log_precisely(scaled reduced)
{
    return plus_multiple(log1p_precisely(reduced.m), to_real(reduced.e), LN2_HI, LN2_LO);
}

// y for a finite x > 0, and otherwise what any logarithm of x is.
HELPER real log_special(real x, real y)
{
    // Drivers make is_zero a floating comparison, which may flush; so negative numbers are set aside first.
    return pick(is_positive(x), y, pick(to_bits(x) > SIGN_BIT, NOT_A_NUMBER, pick(is_zero(x), -INFINITE, x)));
}
