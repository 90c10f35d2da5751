// asin and acos. Up to 1/2 a polynomial gives asin a; above, acos a = 2 asin sqrt((1 - a) / 2).
#include "angle.h"

// acos a for an a above 1/2. Otherwise asin a, from `size`: that is a, perhaps split or enlarged.
HELPER pair asin_or_acos(real a, pair size)
{
    // 2 - 2a is exact, so the polynomial does not see the root's error.
    real square = madd(a, -2, 2), z = pick(a > 0.5, 0.25 * square, a * a);
    pair s = choose(a > 0.5, loose_root(square), size);
    return (pair){s.hi, madd((s.hi + s.lo) * z, POLYNOMIAL(z, ASIN_TAIL), s.lo)};
}

// pi / 2 - asin x in the middle, acos x above it, and pi - acos |x| below.
HELPER angle acos_angle(real x, pair size)
{
    real a = magnitude(x);
    real eighths = pick(a > 0.5, pick(x < 0, 4, 0), 2);
    return (angle){eighths, flip(asin_or_acos(a, size), pick(a > 0.5, sign_of(x), sign_of(x) ^ SIGN_BIT))};
}

// A true square root has made the NaN already.
HELPER real within_one(real x, real y)
{
    return pick(!CLC_EXACT_SQRT && size_of(x) > size_of(1), NOT_A_NUMBER, y);
}

BUILTIN real __clc_asin(real x)
{
    real a = magnitude(x);
    pair s = asin_or_acos(a, (pair){a, 0});
    return within_one(x, odd_result(x, pick(a > 0.5, in_radians((angle){2, negate(s)}), rounded(s))));
}

BUILTIN real __clc_asinpi(real x)
{
    real a = magnitude(x);
    pair s = loose_product(asin_or_acos(a, (pair){enlarge(a, ENLARGED), 0}), INV_PI);
    return within_one(x, flip(pick(a > 0.5, rounded(fast_add(0.5, negate(s))), shrink(rounded(s))), sign_of(x)));
}

BUILTIN real __clc_acos(real x)
{
    return within_one(x, in_radians(acos_angle(x, (pair){magnitude(x), 0})));
}

BUILTIN real __clc_acospi(real x)
{
    return within_one(x, in_half_turns(acos_angle(x, split(magnitude(x)))));
}
