// mix and smoothstep by their exact formulas, in pairs with an exponent of their own, rounded at the end.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   mix: float 0.75 ULP at (0x1.5ad1aep-105, -0x1.bdcbd6p-36, 0x1.8e52fcp-70), sampled.
//   mix: double 0.75 ULP at (-0x1.aec100b0dc468p-973, 0x1.d8762b2a94c72p-827, 0x1.d2cd4e1f3b26ap-147), sampled.
//   smoothstep: float 0.76 ULP at (0x1.0562c6p-110, 0x1.93801ap+34, 0x1.ab0f52p-30), sampled.
//   smoothstep: double 0.76 ULP at (-0x1.ffffffffffffep+510, 0x1.fffffffffffffp+1022, 0x0.fffffffffffffp-1022),
//       sampled.
#include <clc/extended.h>

// x (1 - a) + y a. Unlike x + (y - x) a, that loses nothing of a y that is far smaller than x.
BUILTIN real __clc_mix(real x, real y, real a)
{
    // With 1 - a = hi + lo, the sum is (x hi + y a) + x lo: the two large terms come first, since they may cancel.
    // Where a and 1 are over 2P bits apart, the difference has dropped the lesser of 1 and -a: that is then lo.
    scaled_pair from = to_scaled_pair(x), weight = to_scaled_pair(a), rest = scaled_difference(1, a);
    scaled_pair rest_hi = {{rest.m.hi, 0}, rest.e}, rest_lo = to_scaled_pair(rest.m.lo);
    bool tiny = weight.e < -2 * PRECISION;
    bool huge = weight.e > 2 * PRECISION;
    rest_lo.m.hi = pick(tiny, -weight.m.hi, pick(huge, 1, rest_lo.m.hi));
    rest_lo.e = pick(tiny, weight.e, pick(huge, 0, rest_lo.e + rest.e));
    real sum = round_and_scale_any(
        add(add(multiply(from, rest_hi), multiply(to_scaled_pair(y), weight)), multiply(from, rest_lo)));

    // An infinity or a NaN gives what OpenCL's own formula gives.
    real plain = sign_or_special(x) + (sign_or_special(y) - sign_or_special(x)) * sign_or_special(a);
    return pick(is_finite(x) && is_finite(y) && is_finite(a), sum, plain);
}

// t^2 (3 - 2t), with t = (x - low) / (high - low) kept within [0, 1].
BUILTIN real __clc_smoothstep(real low, real high, real x)
{
    scaled_pair t = divide(scaled_difference(x, low), scaled_difference(high, low));
    scaled_pair rest = {renormalize(fast_add(3, scale_by(align_to(t, 0), -2))), 0};
    real y = round_and_scale_any(multiply(multiply(t, t), rest));

    // An infinite edge makes t zero, or leaves it undefined.
    y = pick(is_finite(low), pick(is_finite(high), y, 0), NOT_A_NUMBER);
    return pick(is_less(low, x), pick(is_less(x, high), y, 1), 0);
}
