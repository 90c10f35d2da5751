// Square roots that need no root from the device. With x = m * 4^n and m in [1, 4), sqrt x = 2^n sqrt m.
// Newton's iteration gives y near 1 / sqrt m, and one more step with an exact residual gives the last bits.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   rsqrt: float 0.50 ULP at 0x1.80436p-1, of all inputs; double 0.51 ULP at 0x1.ffffffffffffep+1023, sampled.
//   sqrt: correctly rounded.
#include <clc/exponent.h>
#include <clc/seed.h>

// m and n.
HELPER scaled unpack_square(real x)
{
    scaled u = unpack_from(x, 1);
    return (scaled){u.m * power_of_two(u.e & 1), u.e >> 1};
}

BUILTIN real __clc_sqrt(real x)
{
    scaled u = unpack_square(x);
    real inverse = newton_rsqrt(u.m);
    real s = u.m * inverse;

    // Newton's step s + (m - s^2) / (2 s), with y for 1 / s.
    s = madd(residual(s, s, u.m), 0.5 * inverse, s);

    // s is now the rounded root or its neighbour. By Tuckerman's test, s is right if below * s < m <= s * above.
    real below = from_bits(to_bits(s) - 1), above = from_bits(to_bits(s) + 1);
    s = pick(residual(s, above, u.m) > 0, above, pick(residual(s, below, u.m) > 0, s, below));
    return pick(is_finite_positive(x), s * power_of_two(u.e), pick(to_bits(x) > SIGN_BIT, NOT_A_NUMBER, x));
}

BUILTIN real __clc_rsqrt(real x)
{
    // Newton's step y + y (1 - m y^2) / 2, with m y as an exact pair.
    scaled u = unpack_square(x);
    real y = inverse_root_estimate(u.m);
    pair root = two_product(u.m, y);
    real left = madd(-root.lo, y, residual(root.hi, y, 1));
    real special = pick(is_zero(x), xor_sign(INFINITE, sign_bit(x)), pick(to_bits(x) == INFINITY_BITS, 0, x));
    special = pick(to_bits(x) > SIGN_BIT, NOT_A_NUMBER, special);
    return pick(is_finite_positive(x), round_pair((pair){y, 0.5 * y * left}) * power_of_two(-u.e), special);
}
