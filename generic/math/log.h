// The logarithm as a pair, for every function that is built on it.
// log x = e ln 2 + log(1 + f), with x = (1 + f) * 2^e and 1 + f in [sqrt(1/2), sqrt(2)). f is exact.
#pragma once

#include "exp.coef.h"
#include "log.coef.h"
#include <clc/exponent.h>
#include <clc/loose.h>
#include <clc/ordinary.h>
#include <clc/polynomial.h>

// f and e, for a finite x > 0.
HELPER scaled log_reduce(real x)
{
    scaled u = unpack_from(x, SQRT_HALF);
    return (scaled){u.m - 1, u.e};
}

// low + log(1 + f) - (f - f^2 / 2). In float that is low + f^3 p(f).
HELPER real add_log_tail(real f, real low)
{
#if CLC_DOUBLE
    // A polynomial in f would need 20 terms. With s = f / (2 + f) and z = s^2, log(1 + f) = 2 atanh s = 2s + s z p(z),
    // and 2s = f - f^2 / 2 + s f^2 / 2. So the tail is s (z p(z) + f^2 / 2), for |s| < 0.1716.
    real s = CLC_LATENCY_BOUND ? f / (2 + f) : f * reciprocal(2 + f);
    real z = s * s;
    if (CLC_LATENCY_BOUND)
        return madd(s * z, POLYNOMIAL(z, LOG_TAIL), madd(s, 0.5 * f * f, low));
    return madd(s, madd(z, POLYNOMIAL(z, LOG_TAIL), 0.5 * f * f), low);
#else
    return madd(f * f * f, POLYNOMIAL(f, LOG_TAIL), low);
#endif
}

// log(1 + f) within about 0.2 ULP: f - f^2 / 2 is kept as a pair.
HELPER pair log1p_reduced(real f)
{
    pair head = fast_two_fma(-0.5 * f, f, f);
    return (pair){head.hi, add_log_tail(f, head.lo)};
}

// e ln 2 + log(1 + f) + small, in the same way.
HELPER pair log_of_parts(real f, sbits e, real small)
{
    // head = e LN2_HI + f - f^2 / 2 rounded, and lost = ((e LN2_HI - head) + f) - f^2 / 2. The product with LN2_HI is
    // exact, and so are the two inner sums, since each cancels.
    real exponent = to_real(e), head = madd(exponent, LN2_HI, madd(-0.5 * f, f, f));
    real lost = madd(-0.5 * f, f, madd(exponent, LN2_HI, -head) + f);
    return (pair){head, add_log_tail(f, madd(exponent, LN2_LO, lost) + small)};
}

// log(u * 2^e), for a u >= 1 whose low part is below 2^-11 of it.
HELPER pair log_of_pair(pair u, sbits e)
{
    // u = (1 + f.hi + f.lo) 2^r.e: the low part joins f, so that a u close to 1 loses nothing. Past r.e = 2P it does
    // not count. Then log(1 + f.hi + f.lo) = log(1 + f.hi) + f.lo / (1 + f.hi), and 1 - f.hi will do for that slope.
    scaled r = unpack_normal(u.hi, SQRT_HALF);
    pair f = fast_two_sum(r.m - 1, u.lo * power_of_two(-minimum(r.e, 2 * PRECISION)));
    return log_of_parts(f.hi, r.e + e, madd(-f.hi, f.lo, f.lo));
}

// log(1 + f) = 2 atanh s with s = f / (2 + f), to 10 bits more than float has and 13 more than double; not tight.
#if CLC_FMA || CLC_DOUBLE

// 2 atanh s = 2s + s^3 * (2/3 + s^2 * tail).
HELPER pair accurate_log1p(real f)
{
    // s_lo = (f - s (2 + f)) / (2 + f) is the error of the quotient s. f - 2s is exact.
    // 1 / (2 + f) is also (1 - s) / 2, which lets s come straight from the division.
    real s = CLC_LATENCY_BOUND ? f / (2 + f) : f * reciprocal(2 + f);
    real inverse = CLC_LATENCY_BOUND ? madd(s, -0.5, 0.5) : reciprocal(2 + f);
    pair rest = two_product(s, f);
    real s_lo = ((madd(-2, s, f) - rest.hi) - rest.lo) * inverse;

    pair z = two_product(s, s);
    real tail = POLYNOMIAL(z.hi, PRECISE_LOG_TAIL);
    pair factor = add_to_low(fast_two_fma(z.hi, tail, TWO_THIRDS.hi), madd(z.lo, tail, TWO_THIRDS.lo));
    pair y = fast_add(2 * s, multiply(multiply(z, s), factor));

    // s_lo counts through the slope, 2 / (1 - z) = 2 + 2z + 2z^2 + ..., with z = s^2 < 0.03.
    return (pair){y.hi, madd(s_lo, madd(z.hi, madd(z.hi, 2, 2), 2), y.lo)};
}

#else

// With h = s rounded to 12 bits, every product that counts is exact in
//     2 atanh s = 2 atanh h + 2 atanh((s - h) / (1 - s h)).
// The last term is so small that it is twice its argument: step = (f - 2h - h f) / (1 + (1 - h) f / 2).
HELPER pair accurate_log1p(real f)
{
    real h = rounded_high_half(f * reciprocal(2 + f)), f_head = high_half(f);
    real left = madd(-h, f - f_head, madd(-h, f_head, madd(-2, h, f)));
    real step = left * reciprocal(madd(0.5 - 0.5 * h, f, 1));

    // 2 atanh h = h (2 + g) + h (2/3 (z - 1.5 g) + z^2 p(z)), with z = h^2. g is 2/3 z rounded to a multiple of 2^-10,
    // so 2 + g has 12 bits and the first product is exact.
    real z = h * h, g = round_to_multiple(z * TWO_THIRDS.hi, 1.0 / 1024);
    real rest = madd(madd(-1.5, g, z), TWO_THIRDS.hi, z * z * POLYNOMIAL(z, PRECISE_LOG_TAIL));
    return (pair){h * (2 + g), madd(h, rest, step)};
}

#endif

// log((1 + f) * 2^e) in the same way.
HELPER pair accurate_log(scaled reduced)
{
    return add_multiple(accurate_log1p(reduced.m), to_real(reduced.e), LN2_HI, LN2_LO);
}

// y for a finite x > 0, and otherwise what any logarithm of x is.
HELPER real log_special(real x, real y)
{
    // Drivers make is_zero a floating comparison, which may flush; so negative numbers are set aside first.
    return pick(is_finite_positive(x), y, pick(to_bits(x) > SIGN_BIT, NOT_A_NUMBER, pick(is_zero(x), -INFINITE, x)));
}

// A logarithm of any x, from the function that gives it for m 2^e with m in [low, 2 low).
#define LOGARITHM(of_parts, x, low)                                                                                    \
    IF_ORDINARY(is_positive_normal(x), of_parts(unpack_normal(x, low)), log_special(x, of_parts(unpack_from(x, low))))
