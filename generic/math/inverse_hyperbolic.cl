// asinh, acosh and atanh as logarithms. Their arguments are pairs, so the plain formulas do not cancel.
#include "hyperbolic.coef.h"
#include "log.h"

// From here on sqrt(a^2 +- 1) is a to twice our precision, and further on the square would overflow.
#define ROOT_IS_ARGUMENT power_of_two(PRECISION)

// log(a + sqrt(t^2 + c)), where that root is the one of a^2 +- 1.
HELPER real log_of_sum_with_root(real a, real t, real c)
{
    // The root's head is short. So its square is exact, and so is its sum with a, whichever is the larger.
    real square = madd(t, t, c), root = root_estimate(square), head = rounded_half(root);
    real rest = square_residual(t, madd(head, head, -c)) * over_root_sum(square, root, head);
    bool large = a > ROOT_IS_ARGUMENT;
    return rounded(log_of_pair(choose(large, (pair){a, 0}, plus_low(fast_two_sum(head, a), -rest)), large));
}

BUILTIN real __clc_asinh(real x)
{
    real a = magnitude(x), y = log_of_sum_with_root(a, a, 1);
    return pick(!is_finite(x) || is_tiny(x), x, flip(y, sign_of(x)));
}

BUILTIN real __clc_acosh(real x)
{
    real t = x - 1, y = log_of_sum_with_root(x, t, t + t);
    return pick(to_bits(x) - ONE_BITS < INFINITY_BITS - ONE_BITS, y, pick(x == INFINITE, x, NOT_A_NUMBER));
}

// atanh a = n ln 2 / 2 + atanh s, where s = (u - w v) / (u + w v), u = 1 + a, v = 1 - a and w = 2^n is near u / v.
BUILTIN real __clc_atanh(real x)
{
    // The bits of a real are nearly its logarithm. The offset keeps n at 0 until a is past 1/4, and |s| below 0.29.
    real a = magnitude(x), v = 1 - a;
    whole n = (whole)(to_bits(1 + a) - to_bits(v) + UNIT_BIT / 64 * 15) >> FRACTION_BITS;
    real w = power_of_two(n);

    // t = 1 - w v is exact, and so is t + a.
    real t = pick(a < 0.5, madd(w, a, 1 - w), madd(-w, v, 1));
    pair s = loose_quotient(exactly(t + a), (pair){2, a - t});
    real plain = s.hi + s.lo, z = plain * plain;
    s.lo = madd(plain * z, POLYNOMIAL(z, ATANH_TAIL), s.lo);
    real y = rounded(plus_multiple(s, to_real(n), LN2_HI / 2, LN2_LO / 2));
    return odd_result(x, pick(to_bits(a) < ONE_BITS, y, pick(to_bits(a) == ONE_BITS, INFINITE, NOT_A_NUMBER)));
}
