// Products, quotients and roots to about P + 10 bits. Without fma an exact product takes a dozen operations; here the
// high parts have only P / 2 digits, so plain products of them are exact.
// Such a pair is "loose": |lo| may be as much as 2^-11 |hi|.
#pragma once

#include <clc/dekker.h>
#include <clc/pair.h>
#include <clc/seed.h>

// x as a pair. Adding -0 changes no number, so the compiler drops the low part wherever it is only added.
HELPER pair to_pair(real x)
{
    return (pair){x, -0.0};
}

// As many of x's digits as madd() can multiply exactly.
HELPER real high_part(real x)
{
    return CLC_FMA ? x : high_half(x);
}

// The same value with `head` as its high part. a.hi - head must be exact, as it is for a shortened a.hi.
HELPER pair resplit(pair a, real head)
{
    return (pair){head, (a.hi - head) + a.lo};
}

// x as high_part(x) and the rest.
HELPER pair split(real x)
{
    return (pair){high_part(x), CLC_FMA ? 0 : x - high_part(x)};
}

// The multiple of `step` that is nearest to x, for a power of two `step` and |x| < 2^(P - 2) step.
HELPER real round_to_multiple(real x, real step)
{
    return (x + SHIFTER * step) - SHIFTER * step;
}

// c - a^2 = (c - h^2) + (h - a) (h + a), with h = high_part(a). For a c close to a^2 the first term is exact, so the
// error is 10 bits below the last of a^2.
HELPER real square_residual(real a, real c)
{
    real head = high_part(a), rest = madd(-head, head, c);
    return CLC_FMA ? rest : madd(head - a, head + a, rest);
}

// u v = u.hi v.hi + (u.lo v + u.hi v.lo), for high parts no longer than high_part() leaves. u.lo is small, so its
// factor is the sum of `near_v`, which need only be v to the precision of a real.
HELPER pair multiply_split(pair u, pair v, pair near_v)
{
    pair product = CLC_FMA ? two_product(u.hi, v.hi) : to_pair(u.hi * v.hi);
    return add_to_low(product, madd(u.lo, near_v.hi + near_v.lo, u.hi * v.lo));
}

// b is tight.
HELPER pair loose_multiply(pair a, pair b)
{
    if (CLC_FMA)
        return multiply(a, b);
    pair u = resplit(a, high_part(a.hi)), v = resplit(b, high_part(b.hi));
    return multiply_split(u, v, to_pair(b.hi));
}

// a / b = q + (a - q b) / b, for a short estimate q. q v.hi is exact, and cancels most of a.hi.
// b may be any two terms whose sum resplit() keeps exact.
HELPER pair loose_divide(pair a, pair b)
{
    real inverse = reciprocal(b.hi + b.lo), q = high_part((a.hi + a.lo) * inverse);
    pair v = resplit(b, high_part(b.hi + b.lo));
    return (pair){q, madd(-q, v.lo, madd(-q, v.hi, a.hi) + a.lo) * inverse};
}

// The same for tight pairs, and tight itself.
HELPER pair divide(pair a, pair b)
{
    if (!CLC_FMA)
        return renormalize(loose_divide(a, b));
    real inverse = reciprocal(b.hi), q = a.hi * inverse;
    return (pair){q, madd(-q, b.lo, madd(-q, b.hi, a.hi) + a.lo) * inverse};
}

// sqrt(x) = h + (x - h^2) / (sqrt(x) + h), for a short estimate h, whose square is exact.
HELPER pair loose_sqrt(real x)
{
#if CLC_FMA && CLC_EXACT_SQRT && !CLC_HALF
    // A correctly rounded root lacks at most half a ULP, so a guess at the reciprocal leaves 0.03 ULP.
    real nearest = sqrt(x);
    return (pair){nearest, residual(nearest, nearest, x) * reciprocal_seed(nearest + nearest)};
#endif
    if (CLC_FMA)
        return pair_sqrt(to_pair(x));
    real root = root_estimate(x), head = high_part(root);
    return (pair){head, madd(-head, head, x) * over_root_sum(x, root, head)};
}
