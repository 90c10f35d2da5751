// |x|^y = e^t, with t = y log |x| as a pair; rootn divides by n instead. An absolute error in t is a relative error of
// the result, and |t| is up to 2^7 in float and 2^10 in double. So the logarithm has P + 10 and P + 13 bits.
// The sign and the special cases are selected last.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   pow: float 0.82 ULP at (0x1.181004p+0, -0x1.e7db14p+9), sampled.
//   pow: double 0.83 ULP at (0x1.187c102d6f629p+0, -0x1.e4eddddafb57cp+12), sampled.
//   powr: float 0.81 ULP at (0x1.fffff2p-1, 0x1.909454p+27), sampled.
//   powr: double 0.84 ULP at (0x1.d38d91ccbc424p-1, 0x1.e7c06b4d65cap+12), sampled.
//   pown: float 0.80 ULP at (-0x1.c9597cp+0, -151), sampled; double 0.84 ULP at (-0x1.7b5a284b0e733p-1, 2363), sampled.
//   rootn: float 0.81 ULP at (0x1.736d7ap+126, -1), sampled.
//   rootn: double 0.80 ULP at (-0x1.4bea77a510b36p+1022, -1), sampled.
#include "pow.h"

// |x|^y, |x|^n and |x|^(1/n), for a finite, nonzero x.
REPLACEABLE real real_power(real x, real y)
{
    return exp_of_product(multiply(log_of_abs(x), clamped_exponent(y)));
}

REPLACEABLE real integer_power(real x, int n)
{
    return exp_of_product(multiply(log_of_abs(x), int_to_pair(n)));
}

REPLACEABLE real integer_root(real x, int n)
{
    return exp_of_product(divide(log_of_abs(x), int_to_pair(n)));
}

BUILTIN real __clc_pow(real x, real y)
{
    pair t = multiply(log_of_normal(x), y);
    return IF_ORDINARY(is_normal_power(x, t), normal_exp(t), pow_special(x, y, real_power(x, y)));
}

BUILTIN real __clc_powr(real x, real y)
{
    pair t = multiply(log_of_normal(x), y);
    return IF_ORDINARY(is_normal_power(x, t), normal_exp(t), powr_special(x, y, real_power(x, y)));
}

BUILTIN real __clc_pown(real x, int n)
{
    pair t = multiply(log_of_normal(magnitude(x)), int_to_pair(n));
    return IF_ORDINARY(is_normal_power(magnitude(x), t), xor_sign(normal_exp(t), odd_sign(x, n)),
                       pown_special(x, n, integer_power(x, n)));
}

BUILTIN real __clc_rootn(real x, int n)
{
    pair t = divide(log_of_normal(x), int_to_pair(n));
    return IF_ORDINARY(is_normal_power(x, t), normal_exp(t), rootn_special(x, n, integer_root(x, n)));
}
