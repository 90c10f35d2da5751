// sqrt(x^2 + y^2), with both scaled so that the larger is near 1.
#include <clc/exponent.h>

BUILTIN real __clc_hypot(real x, real y)
{
    real large = from_bits(greatest(size_of(x), size_of(y))), small = from_bits(least(size_of(x), size_of(y)));
#if CLC_SUBNORMALS
    whole e = bound(exponent_of(large), EXPONENT_MIN, -EXPONENT_MIN);
    real a = large * power_of_two(-e), b = small * power_of_two(-e);
#else
    // A side that is too small to count may as well be a little larger.
    scaled u = unpack(large), v = unpack(small);
    whole e = u.e;
    real a = u.m, b = v.m * power_of_two(greatest(v.e - e, LIFT_EXPONENT));
#endif
    real root = rounded(square_root(fast_add(two_product(a, a), two_product(b, b))));
    real result = CLC_SUBNORMALS ? root * power_of_two(e) : scale(root, e);

    // An infinity wins even over a NaN.
    return pick(is_ordinary(large), result, pick(is_infinite(small), small, large));
}
