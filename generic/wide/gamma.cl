// The gamma function by its recurrence, from x = n + f with |f| <= 1/2 and 1 / gamma(1 + f) = 1 + f p(f):
//     n >= 1:  gamma x = gamma(1 + f) (f + 1) (f + 2) ... (x - 1);
//     n <= 0:  gamma x = gamma(1 + f) / (x (x + 1) ... f).
#include "gamma.coef.h"
#include "log.h"

// A product of factors that rise by 1, and the next factor.
typedef struct {
    double product, next;
} rising;

// Takes in `length` more factors, if that is among the bits of `count`. About their centre c they pair off as
// c^2 - (i + 1/2)^2, which is exact, since c has at most 25 digits.
HELPER rising rise(rising r, int length, int count)
{
    double c = r.next + 0.5 * (length - 1), square = c * c, block = length == 1 ? r.next : square - 0.25;
#pragma unroll
    for (int i = 1; i < length / 2; i++)
        block *= square - (i + 0.5) * (i + 0.5);
    bool is_taken = (count & length) != 0;
    return (rising){pick(is_taken, r.product * block, r.product), pick(is_taken, r.next + length, r.next)};
}

// |gamma x| = top / (base + rest).
typedef struct {
    double top, base, rest;
} ratio;

// For up to 7 factors, or 47 if `is_long`. Their count is taken apart into blocks of 1, 2, 4, 8, 16 and again 16.
HELPER ratio gamma_ratio(double x, float n, bool is_long)
{
    bool divides = n < 1;
    int count = __builtin_astype((divides ? 1 - n : n - 1) + 0x1p23f, int);
    double f = x - n;
    rising r = rise(rise(rise((rising){1, pick(divides, x, f + 1)}, 1, count), 2, count), 4, count);
    if (is_long)
        r = rise(rise(rise(r, 8, count), 16, count | count >> 1), 16, count >> 1);
    double base = pick(divides, magnitude(r.product), 1);
    return (ratio){pick(divides, 1, r.product), base, base * f * HORNER(f, INVERSE_GAMMA)};
}

WIDE double wide_tgamma(double x, float n)
{
    ratio g = gamma_ratio(x, n, true);
    return quotient(g.top, g.base + g.rest);
}

// Stirling's series, for a >= 6.5: (a - 1/2) (log a - 1) + (log(2 pi) - 1) / 2 + v p(v^2), with v = 1 / a.
HELPER double stirling(double a)
{
    scaled u = unpack_normal(a, SQRT_HALF);
    double v = quotient(1, a), tail = madd(v, HORNER(v * v, STIRLING_TAIL), STIRLING_START);
    return madd(a - 0.5, wide_log(u.m, to_real(u.e)) - 1, tail);
}

// Next to the zeros at 1 and 2, top - base is 0 or f, and so the logarithm of the ratio keeps its relative accuracy.
// Next to the negative zeros it keeps 52 bits after the point, of which a float's result needs about 46.
// Far to the left, |gamma(-a)| = pi / (|a sin(pi f)| gamma a).
WIDE double wide_lgamma(double x, float n)
{
    bool is_right = n > 8, is_left = n < -6, is_far = is_right | is_left;
    ratio g = gamma_ratio(x, n, false);
    double top = pick(is_far, PI, g.top), reflected = pick(is_left, magnitude(x * wide_sinpi(x - n)), PI);
    double y = log_of_ratio(top, pick(is_far, reflected, g.base), pick(is_far, 0, g.rest));
    return pick(is_far, y + xor_sign(stirling(magnitude(x)), sign_bit(x)), y);
}
