// The correctly rounded root and reciprocal. nearest.h has the method of the software.
#include <clc/nearest.h>

PRIMITIVE real nearest_root(real x)
{
#if CLC_HAS_EXACT_SQRT
    return sqrt(x);
#else
    // x = m 4^n with m in [1, 4).
    sbits n = exponent_of(x) >> 1;
    real m = from_bits(to_bits(x) - ((bits)n << PRECISION));
    return root_from_estimate(m, inverse_root_estimate(m)) * power_of_two(n);
#endif
}

PRIMITIVE real nearest_reciprocal(real x)
{
#if CLC_HAS_EXACT_DIVISION
    return 1 / x;
#else
    // 1 / x = (2 / m) 2^(-e - 1), with 2 / m in (1, 2]. In last bits that is N / d, with N = 2^(2P - 1), and for an
    // estimate q it is q + (N - q d) / d. A q next below it goes up if 2 (N - q d) > d; there are no ties.
    scaled u = unpack_normal(x, 1);
    real y = reciprocal(u.m);
    bits d = in_last_bits(u.m), q = in_last_bits(y + y); // N is 0 modulo 2^WIDTH
    q += steps_below(-q * d, y);
    q += (sbits)(-2 * q * d) > (sbits)d;
    return from_bits(to_bits(from_last_bits(q)) - ((bits)(u.e + 1) << FRACTION_BITS));
#endif
}
