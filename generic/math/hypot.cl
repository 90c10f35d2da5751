// hypot(x, y) = 2^e sqrt(a^2 + b^2), where a and b are the larger and the smaller of |x| and |y| over 2^e, and e is the
// exponent of the larger. The squares, their sum and its root are pairs.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   hypot: float 0.75 ULP at (0x1.38704p-127, -0x1.30bbcp-128), sampled.
//   hypot: double 0.75 ULP at (0x0.81f3e432ac6eep-1022, 0x0.000064f6c5bf4p-1022), sampled.
#include <clc/exponent.h>

BUILTIN real __clc_hypot(real x, real y)
{
    real large = from_bits(maximum(abs_bits(x), abs_bits(y))), small = from_bits(minimum(abs_bits(x), abs_bits(y)));
#if CLC_SUBNORMALS
    // Both 2^e and 2^-e must be normal.
    sbits e = clamped(exponent_of(large), EXPONENT_MIN, -EXPONENT_MIN);
    real a = large * power_of_two(-e), b = small * power_of_two(-e);
#else
    // b stops at 2^TINY_EXPONENT, where its square is far too small to count but still normal.
    scaled u = unpack(large), v = unpack(small);
    sbits e = u.e;
    real a = u.m, b = v.m * power_of_two(maximum(v.e - e, TINY_EXPONENT));
#endif
    real root = round_pair(pair_sqrt(fast_add(two_product(a, a), two_product(b, b))));
    real result = CLC_SUBNORMALS ? root * power_of_two(e) : scale(root, e);

    // An infinity wins even over a NaN.
    return pick(is_finite_nonzero(large), result, pick(is_infinite(small), small, large));
}
