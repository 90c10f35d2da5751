// a * b + c, in software that needs no fused instruction and no wider type. fma is Boldo and Melquiond's method (2008):
// with a b = p + q and p + c = s + t exactly, a b + c rounds as s + round_to_odd(t + q) does. It works near 1, and
// scales last. mad rounds the product and then the sum.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   fma: correctly rounded.
//   mad: one of the two results that OpenCL allows.
#include <clc/extended.h>
#include <clc/flushing.h>
#include <clc/operators.h>

#if CLC_HALF

#include <clc/half.h>

// The product of two halves is exact in float.
BUILTIN real __clc_fma(real a, real b, real c)
{
    real product = unfolded_product(a, b), sum = round_to_odd((pair){product, c});
    return pick(is_zero(sum), from_bits(sign_bit(product) & sign_bit(c)), sum);
}

// Float has over twice half's digits, so rounding the sum twice is harmless.
BUILTIN real __clc_mad(real a, real b, real c)
{
    return unfolded_sum(from_half(to_half(unfolded_product(a, b))), c);
}

#else

// For finite operands and a nonzero product. The high part is the rounded result.
HELPER scaled_pair fused_sum(real a, real b, real c)
{
    scaled u = unpack(a), v = unpack(b);
    scaled_pair addend = to_scaled_pair(c);
    pair product = xor_sign((pair){u.m * v.m, dekker_error(u.m, v.m, u.m * v.m)}, sign_bit(a) ^ sign_bit(b));

    // Both terms are taken in units of 2^e. A term below a quarter of the other's last bit counts only by its sign, so
    // it need not be moved further. That holds for a product under 4 * 2^(-P - 6) beside an addend of P digits, and for
    // an addend under 2 * 2^(-2P - 4) beside a product of 2P.
    const sbits reach = 2 * PRECISION + 4;
    sbits e = maximum(u.e + v.e, addend.e);
    product = scale_by(product, power_of_two(maximum(u.e + v.e - e, -PRECISION - 6)));
    pair sum = two_sum(product.hi, addend.m.hi * power_of_two(maximum(addend.e - e, -reach)));
    return (scaled_pair){two_sum(sum.hi, round_to_odd((pair){sum.lo, product.lo})), e};
}

// The result for any operands, from the y of fused_sum(). A zero factor leaves c as it is; all other special cases
// follow from the signs. An operand may be a constant zero, which some compilers fold away.
HELPER real fma_special(real a, real b, real c, real y)
{
    real special = unfolded_sum(unfolded_product(sign_or_special(a), sign_or_special(b)), sign_or_special(c));
    bool regular = is_finite_nonzero(a) && is_finite_nonzero(b) && is_finite(c);
    return pick(regular, y, pick(is_finite_nonzero(special), c, special));
}

BUILTIN real __clc_fma(real a, real b, real c)
{
    scaled_pair sum = fused_sum(a, b, c);
    return fma_special(a, b, c, scale_rounding_once(sum.m, sum.e));
}

#if CLC_FLOAT
// As in generic/arithmetic/flushed.cl.
EXPORT float __clc_flushed_fma(float a, float b, float c)
{
    scaled_pair sum = fused_sum(a, b, c);
    return fma_special(a, b, c, pick(is_zero(sum.m.hi), 0, scale_flushing(sum.m.hi, sum.e)));
}
#endif

// a * b rounded, plus c, both with gradual underflow.
SLOW_PATH real gradual_mad(real a, real b, real c)
{
    return any_sum(any_product(a, b), c);
}

// Fused where the target has that, and else rounded twice. Terms of at least 2^(emin + P) are multiples of 2^emin, so
// their sum is zero or normal and the plain expression will do. Factors of at least the root of that make such a
// product.
BUILTIN real __clc_mad(real a, real b, real c)
{
    if (CLC_FMA && CLC_SUBNORMALS)
        return fma(a, b, c);
    real y = unfused_mad(a, b, c);
    const int term = EXPONENT_MIN + PRECISION;
    if (!CLC_HAS_SUBNORMALS &&
        RARELY(is_nonzero_up_to(a, term / 2) | is_nonzero_up_to(b, term / 2) | is_nonzero_up_to(c, term)))
        y = gradual_mad(a, b, c);
    return y;
}

#endif
