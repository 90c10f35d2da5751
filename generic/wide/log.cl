// The logarithms, and the inverse hyperbolic functions. log.h has the identity.
#include "log.h"

// 2 atanh(top / bottom), for a quotient up to 3 - 2 sqrt 2 = 0.1716.
HELPER double twice_atanh(double top, double bottom)
{
    double s = quotient(top, bottom), z = s * s;
    return s * madd(z, HORNER(z, ATANH_TAIL), 2);
}

WIDE double wide_log(double m, double e)
{
    return madd(e, LN2, twice_atanh(m - 1, m + 1));
}

WIDE double wide_log2(double m, double e)
{
    return madd(twice_atanh(m - 1, m + 1), INV_LN2, e);
}

WIDE double wide_log10(double m, double e)
{
    return madd(e, LOG10_2, twice_atanh(m - 1, m + 1) * INV_LN10);
}

// The k with w / 2^k in [sqrt(1/2), sqrt(2)).
HELPER binade nearest_binade(double w)
{
    return binade_of(to_bits(w) + (ONE_BITS - to_bits(SQRT_HALF)));
}

// log(a + b), where a - 1 is exact and the sum is not formed until 2^k is off it.
HELPER double log_of_sum(double a, double b)
{
    binade n = nearest_binade(a + b);
    return madd(n.k, LN2, twice_atanh((a - n.power) + b, (a + n.power) + b));
}

WIDE double wide_log1p(double x)
{
    return log_of_sum(1, x);
}

WIDE double wide_acosh(double a)
{
    return log_of_sum(a, root(madd(a, a, -1)));
}

// w = a + h, with h = sqrt(1 + a^2). For k = 0, s is also a / (1 + h), where nothing cancels.
WIDE double wide_asinh(double a)
{
    double h = root(madd(a, a, 1)), w = a + h;
    binade n = nearest_binade(w);
    bool is_near = n.k == 0;
    return madd(n.k, LN2, twice_atanh(pick(is_near, a, w - n.power), pick(is_near, h, w) + n.power));
}

// log((1 + a) / (1 - a)) / 2.
WIDE double wide_atanh(double a)
{
    return 0.5 * log_of_ratio(1 + a, 1, -a);
}
