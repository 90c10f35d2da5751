// a * b + c, in software that needs no fused instruction and no wider type.
#include <clc/extended.h>

#if CLC_HALF

// The product of two halves is exact in float.
BUILTIN real __clc_fma(real a, real b, real c)
{
    return round_to_odd((pair){a * b, c});
}

BUILTIN real __clc_mad(real a, real b, real c)
{
    return __clc_fma(a, b, c);
}

#else

#include <clc/dekker.h>

// Boldo and Melquiond's method: of the three exact terms, the two small ones are summed to odd.
BUILTIN real __clc_fma(real a, real b, real c)
{
    scaled u = unpack(a), v = unpack(b);
    scaled_pair addend = extend(c);
    pair product = flip((pair){u.m * v.m, dekker_error(u.m, v.m, u.m * v.m)}, sign_of(a) ^ sign_of(b));

    // Far from the other, a term only decides ties, so it need not be moved all the way.
    const whole reach = 2 * PRECISION + 4;
    whole e = greatest(u.e + v.e, addend.e);
    product = times(product, power_of_two(greatest(u.e + v.e - e, -PRECISION - 6)));
    pair sum = two_sum(product.hi, addend.m.hi * power_of_two(greatest(addend.e - e, -reach)));
    real y = scale_exactly(two_sum(sum.hi, round_to_odd((pair){sum.lo, product.lo})), e);

    real special = stand_in(a) * stand_in(b) + stand_in(c);
    bool ordinary = is_ordinary(a) && is_ordinary(b) && is_finite(c);
    return pick(ordinary, y, pick(is_ordinary(special), c, special));
}

SLOW_PATH real gradual_mad(real a, real b, real c)
{
    scaled u = unpack(a), v = unpack(b);
    real product = scale_exactly((pair){u.m * v.m, dekker_error(u.m, v.m, u.m * v.m)}, u.e + v.e);
    bool ordinary = is_ordinary(a) && is_ordinary(b);
    return gradual_sum(pick(ordinary, flip(product, sign_of(a) ^ sign_of(b)), stand_in(a) * stand_in(b)), c);
}

// One less than the size, so that zero comes last.
HELPER bits nonzero_size(real x)
{
    return size_of(x) - 1;
}

// Rounded twice, on every device. The plain expression does that unless a subnormal could come up.
BUILTIN real __clc_mad(real a, real b, real c)
{
    real y = a * b + c;
    const bits factor_min = to_bits(power_of_two((EXPONENT_MIN + PRECISION) / 2));
    const bits term_min = to_bits(power_of_two(EXPONENT_MIN + PRECISION));
    if (!CLC_SUBNORMALS &&
        RARELY(nonzero_size(a) < factor_min | nonzero_size(b) < factor_min | nonzero_size(c) < term_min))
        y = gradual_mad(a, b, c);
    return y;
}

#endif
