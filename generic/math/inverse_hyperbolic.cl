// With a = |x|:
//     asinh a = log(a + sqrt(a^2 + 1));
//     acosh x = log(x + sqrt(t^2 + 2t)), with t = x - 1;
//     atanh a = log((1 + a) / (1 - a)) / 2.
// The logarithm takes its argument as a pair, so the first two lose nothing where that is near 1.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   asinh: float 0.81 ULP at 0x1.d03c56p-3, of all inputs; double 0.77 ULP at -0x1.5a4ab33445caep-2, sampled.
//   acosh: float 0.81 ULP at 0x1.0e684cp+0, of all inputs; double 0.76 ULP at 0x1.0ecec1a939001p+0, sampled.
//   atanh: float 0.58 ULP at 0x1.e521cp-3, of all inputs; double 0.58 ULP at 0x1.d9287d5793221p-2, sampled.
#include "hyperbolic.coef.h"
#include "log.h"

// From 2^P on, sqrt(a^2 +- 1) is a to 2P bits, so the result is log(2a). Further on the square would overflow.
#define ROOT_IS_ARGUMENT power_of_two(PRECISION)

// log(a + sqrt(t^2 + c)), where that root is the one of a^2 +- 1.
HELPER real log_of_sum_with_root(real a, real t, real c, bool may_be_large)
{
    // sqrt(t^2 + c) = h - (h^2 - c - t^2) / (sqrt(t^2 + c) + h), for the root's high half h. h^2 is exact, and so is
    // the pair h + a, whichever is the larger.
    real square = madd(t, t, c), root = root_estimate(square), head = rounded_high_half(root);
    real rest = square_residual(t, madd(head, head, -c)) * over_root_sum(square, root, head);
    bool large = may_be_large && a > ROOT_IS_ARGUMENT;
    return round_pair(log_of_pair(pick_pair(large, (pair){a, 0}, add_to_low(fast_two_sum(head, a), -rest)), large));
}

HELPER real any_asinh(real x)
{
    real a = magnitude(x), y = log_of_sum_with_root(a, a, 1, true);
    return pick(!is_finite(x) || is_tiny(x), x, xor_sign(y, sign_bit(x)));
}

BUILTIN real __clc_asinh(real x)
{
    real a = magnitude(x);
    return IF_ORDINARY(!is_tiny(x) & (a < ROOT_IS_ARGUMENT),
                       xor_sign(log_of_sum_with_root(a, a, 1, false), sign_bit(x)), any_asinh(x));
}

HELPER real any_acosh(real x)
{
    real t = x - 1, y = log_of_sum_with_root(x, t, t + t, true);
    return pick(is_within(x, 1, INFINITE), y, pick(x == INFINITE, x, NOT_A_NUMBER));
}

BUILTIN real __clc_acosh(real x)
{
    real t = x - 1;
    return IF_ORDINARY(is_within(x, 1, ROOT_IS_ARGUMENT), log_of_sum_with_root(x, t, t + t, false), any_acosh(x));
}

// atanh a = n ln 2 / 2 + atanh s, where s = (u - w v) / (u + w v), u = 1 + a, v = 1 - a and w = 2^n is near u / v.
// atanh s = s + s z p(z), with z = s^2.
BUILTIN real __clc_atanh(real x)
{
    // n = floor(L(u) - L(v) + 15/64), in the terms of seed.h. Up to a = 1/2 that is floor(3a + 15/64), so n is 0 until
    // a = 0.2552: past 1/4, from where t = 2a - 1 is exact. s stays within [-0.11, 0.28].
    real a = magnitude(x), v = 1 - a;
    sbits n = (sbits)(to_bits(1 + a) - to_bits(v) + IMPLICIT_BIT / 64 * 15) >> FRACTION_BITS;
    real w = power_of_two(n);

    // s = (t + a) / (2 + a - t), where t = 1 - w v is exact, and so is t + a. v itself is exact only from a = 1/2 on.
    real t = pick(a < 0.5, madd(w, a, 1 - w), madd(-w, v, 1));
    pair s = loose_divide(to_pair(t + a), (pair){2, a - t});
    real plain = s.hi + s.lo, z = plain * plain;
    s.lo = madd(plain * z, POLYNOMIAL(z, ATANH_TAIL), s.lo);
    real y = round_pair(add_multiple(s, to_real(n), LN2_HI / 2, LN2_LO / 2));
    return odd_extension(x, pick(to_bits(a) < ONE_BITS, y, pick(to_bits(a) == ONE_BITS, INFINITE, NOT_A_NUMBER)));
}
