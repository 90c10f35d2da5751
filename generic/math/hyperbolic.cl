// sinh and cosh without a division. With |x| = n ln 2 + r, |r| <= 0.35 and q = 2^-2n,
//     sinh |x| = 2^(n - 1) ((1 - q) cosh r + (1 + q) sinh r),
// and cosh x is the same with -q. cosh r = 1 + z c(z) and sinh r = r + r z s(z), with z = r^2.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   sinh: float 0.80 ULP at 0x1.675464p-2, of all inputs; double 0.82 ULP at 0x1.6f4e955683bb2p-2, sampled.
//   cosh: float 0.72 ULP at 0x1.0a3d14p+0, of all inputs; double 0.71 ULP at 0x1.7c4e9543ce30cp+2, sampled.
#include "exp.h"
#include "hyperbolic.coef.h"

HELPER real hyperbolic(real x, bits q_sign)
{
    scaled_pair reduced = exp_reduce(clamped_abs(x, EXP_ARG_MAX));
    pair r = renormalize(reduced.m);

    // Past n = P, q < 2^-2P no longer counts.
    real q = xor_sign(power_of_two(-2 * minimum(reduced.e, PRECISION)), q_sign);
    pair even = fast_two_sum(1, -q);

    // The leading terms (1 - q) + r + q r are summed exactly. 1 - q is 0 or at least 3/4, so it is the larger.
    pair head = fast_add(fast_add(even, r.hi), q * r.hi);

    // r.lo counts through the slopes, which are about r for cosh and 1 for sinh.
    real z = r.hi * r.hi;
    real cosh_tail = madd(z, POLYNOMIAL(z, COSH_TAIL), r.hi * r.lo);
    real sinh_tail = madd(r.hi * z, POLYNOMIAL(z, SINH_TAIL), r.lo);
    real tail = madd(even.hi, cosh_tail, madd(1 + q, sinh_tail, head.lo));
    return round_and_scale((scaled_pair){{head.hi, tail}, reduced.e - 1});
}

BUILTIN real __clc_sinh(real x)
{
    return odd_extension(x, hyperbolic(x, 0));
}

BUILTIN real __clc_cosh(real x)
{
    return hyperbolic(x, SIGN_BIT);
}
