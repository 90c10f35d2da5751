// Square roots that need no root from the device. x = m * 4^n, with m in [1, 4).
#include <clc/exponent.h>
#include <clc/seed.h>

HELPER scaled unpack_square(real x)
{
    scaled u = unpack_from(x, 1);
    return (scaled){u.m * power_of_two(u.e & 1), u.e >> 1};
}

BUILTIN real __clc_sqrt(real x)
{
    scaled u = unpack_square(x);
    real inverse = newton_inverse_root(u.m);
    real s = u.m * inverse;
    s = madd(residual(s, s, u.m), 0.5 * inverse, s);

    // s is the rounded root or its neighbour. Tuckerman's test tells which: below * s < m <= s * above.
    real below = from_bits(to_bits(s) - 1), above = from_bits(to_bits(s) + 1);
    s = pick(residual(s, above, u.m) > 0, above, pick(residual(s, below, u.m) > 0, s, below));
    return pick(is_positive(x), s * power_of_two(u.e), pick(to_bits(x) > SIGN_BIT, NOT_A_NUMBER, x));
}

BUILTIN real __clc_rsqrt(real x)
{
    // One Newton step with an exact residual: y + y (1 - m y^2) / 2.
    scaled u = unpack_square(x);
    real y = inverse_root_estimate(u.m);
    pair root = two_product(u.m, y);
    real left = madd(-root.lo, y, residual(root.hi, y, 1));
    real special = pick(is_zero(x), flip(INFINITE, sign_of(x)), pick(to_bits(x) == INFINITY_BITS, 0, x));
    special = pick(to_bits(x) > SIGN_BIT, NOT_A_NUMBER, special);
    return pick(is_positive(x), rounded((pair){y, 0.5 * y * left}) * power_of_two(-u.e), special);
}
