// Products, quotients and roots that give a loose pair, good to about 10 bits more than a real has. Without fma an
// exact product takes a dozen operations; here the high parts are so short that plain products of them are exact.
#pragma once

#include <clc/dekker.h>
#include <clc/pair.h>

// As many of x's digits as madd() can multiply exactly.
HELPER real leading(real x)
{
    return CLC_FMA ? x : upper_half(x);
}

// The same value with another high part, which is close to the first.
HELPER pair with_head(pair a, real head)
{
    return (pair){head, (a.hi - head) + a.lo};
}

// x with a high part that leading() would not shorten.
HELPER pair split(real x)
{
    return (pair){leading(x), CLC_FMA ? 0 : x - leading(x)};
}

// The multiple of `step` that is nearest to x. The step is a power of two, and above the last bit of 2x.
HELPER real on_grid(real x, real step)
{
    return (x + SHIFTER * step) - SHIFTER * step;
}

// c - a^2, to 10 bits below the last of a^2, for a result that is much smaller than that.
HELPER real square_residual(real a, real c)
{
    real head = leading(a), rest = madd(-head, head, c);
    return CLC_FMA ? rest : madd(head - a, head + a, rest);
}

// b is tight.
HELPER pair loose_product(pair a, pair b)
{
    if (CLC_FMA)
        return multiply(a, b);
    pair u = with_head(a, leading(a.hi)), v = with_head(b, leading(b.hi));
    return (pair){u.hi * v.hi, madd(u.lo, b.hi, u.hi * v.lo)};
}

// An estimate, and what it leaves of a, divided again. b may be any two terms whose sum with_head() keeps exact.
HELPER pair loose_quotient(pair a, pair b)
{
    real inverse = reciprocal(b.hi + b.lo), q = leading((a.hi + a.lo) * inverse);
    pair v = with_head(b, leading(b.hi + b.lo));
    return (pair){q, madd(-q, v.lo, madd(-q, v.hi, a.hi) + a.lo) * inverse};
}

// The same for tight pairs, and tight itself.
HELPER pair divide(pair a, pair b)
{
    if (!CLC_FMA)
        return tighten(loose_quotient(a, b));
    real inverse = reciprocal(b.hi), q = a.hi * inverse;
    return (pair){q, madd(-q, b.lo, madd(-q, b.hi, a.hi) + a.lo) * inverse};
}

// sqrt(x) = head + (x - head^2) / (sqrt(x) + head).
HELPER pair loose_root(real x)
{
    real root = root_estimate(x), head = leading(root);
    return (pair){head, madd(-head, head, x) * (CLC_FMA ? half_over_root(x, root) : over_root_sum(x, root, head))};
}

// x as a pair. Adding -0 changes no number, so the compiler drops the low part wherever it is only added.
HELPER pair exactly(real x)
{
    return (pair){x, -0.0};
}
