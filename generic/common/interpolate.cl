// mix and smoothstep for --correctly-rounded: their exact formulas, in pairs, rounded at the end. One power of two
// first takes the operands near the top of the range. Nothing overflows there, and whatever underflows is too small to
// change a bit of the result, so it does not matter whether the device flushes it.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   mix: float 0.75 ULP at (0x1.5ad13cp-105, -0x1.bdcb72p-36, 0x1.8e52d4p-70), sampled.
//   mix: double 0.75 ULP at (-0x1.aec100b0dc468p-973, 0x1.d8762b2a94c72p-827, 0x1.d2cd4e1f3b26ap-147), sampled.
//   smoothstep: float 0.76 ULP at (-0x1.be01eep-82, 0x1.b45d9ap-18, 0x1.5f2p-102), sampled.
//   smoothstep: double 0.76 ULP at (-0x1.fffffffff9c9ap+511, 0x1.fffffffffb7fbp+1023, 0x1.00001dfab6b42p+27), sampled.
#include <clc/nearest.h>

// The exponent of the larger of |x| and |y|.
HELPER sbits larger_exponent(real x, real y)
{
    return exponent_of(from_bits(maximum(abs_bits(x), abs_bits(y))));
}

// d a exactly, for any a. Dekker's halves need an a far from both ends of the range, so a factor moves over to d.
HELPER pair weighted(real d, real a)
{
    if (CLC_HAS_FMA && CLC_HAS_SUBNORMALS)
        return two_product(d, a);
    const sbits step = 2 * WIDTH;
    sbits n = pick(exponent_of(a) < -step, step, pick(exponent_of(a) > step, -step, 0));
    return two_product(d * power_of_two(-n), scale_operand(a, n));
}

// x + d.hi a + d.lo a, with d = y - x and both products as exact pairs: five terms, added from the largest down.
BUILTIN real __clc_mix(real x, real y, real a)
{
    // max(|x|, |y|) max(|a|, 1) comes to 2^(bias - 7), or as near as a normal factor takes it.
    sbits n = EXPONENT_BIAS - 7 - larger_exponent(x, y) - maximum(exponent_of(a), 0);
    n = clamped(n, EXPONENT_MIN, -EXPONENT_MIN);
    real from = scale_operand(x, n);
    pair d = two_sum(scale_operand(y, n), -from), p = weighted(d.hi, a), q = weighted(d.lo, a);

    // A sum that cancels is exact, and one that is inexact leaves the later terms too small to cancel it. Where s.hi or
    // t.hi is the smaller term, it is a multiple of the other's last bit, so Fast2Sum is exact.
    pair s = two_sum(from, p.hi), t = fast_two_sum(s.hi, p.lo), u = fast_two_sum(t.hi, q.hi);
    real sum = round_pair((pair){u.hi, (u.lo + q.lo) + (t.lo + s.lo)});

    // An infinity makes a NaN of the low parts. s.hi is OpenCL's own formula.
    real result = scale_result(pick(is_nan(sum), s.hi, sum), -n);

    // In three cases the result is so far below the operands that it may have underflowed: at the two ends, and where
    // x + y a = 0 for a tiny a, which leaves -x a. Unless the result is 0, any other t.hi is over 2^(-2P - 12).
    bool vanishes = (magnitude(t.hi) < power_of_two(-2 * PRECISION - 12)) & (exponent_of(a) < -PRECISION - 6);
    result = pick(vanishes, gradual_product(xor_sign(x, SIGN_BIT), a), result);
    return pick(is_zero(a), x, pick(a == 1, y, result));
}

// f(t) = t^2 (3 - 2t), with t = (x - low) / (high - low) kept within [0, 1]. With t = h + l,
//     f(t) = (3 h^2 - 2 h^3) + l (6 h (1 - h) + l (3 - 6h - 2l)).
// h has P / 3 digits, so both terms of the first sum are exact, and the rest is below 2^(2 - P / 3) of it.
BUILTIN real __clc_smoothstep(real low, real high, real x)
{
    // Negating all three keeps t, and puts reversed edges in order.
    bits turn = pick(is_less(high, low), SIGN_BIT, 0);
    low = xor_sign(low, turn), high = xor_sign(high, turn), x = xor_sign(x, turn);

    // The larger edge comes to 2^(bias - 27), which leaves 1 / width normal.
    sbits n = minimum(EXPONENT_BIAS - 27 - larger_exponent(low, high), -EXPONENT_MIN);
    real start = -scale_operand(low, n);
    pair part = two_sum(scale_operand(x, n), start), width = two_sum(scale_operand(high, n), start);
    real inverse = BY_NEAREST_STEPS ? nearest_reciprocal(width.hi) : reciprocal(width.hi);
    real h = from_bits(to_bits(part.hi * inverse) & -((bits)1 << (PRECISION - PRECISION / 3)));
    real rest = residual(h, width.hi, part.hi) + madd(-h, width.lo, part.lo);

    // f(t) is worked out 4^up times as large, from 2^up h and 2^up l, since t^2 may be subnormal. 3 * 4^up is finite.
    const sbits up = EXPONENT_BIAS / 2 - 3;
    real large_h = h * power_of_two(up), large_l = rest * (inverse * power_of_two(up)), square = large_h * large_h;
    pair head = fast_two_sum(3 * square, -2 * h * square);
    real bend = madd(large_l, -2 * power_of_two(-up), madd(h, -6, 3));
    real tail = madd(large_l, madd(large_l, bend, 6 * large_h * (1 - h)), head.lo);
    real y = scale_result(magnitude(round_pair((pair){head.hi, tail})), -2 * up);

    // An edge that is not finite makes t zero or a NaN, which the formula's clamp takes for zero.
    y = pick(is_finite(low) & is_finite(high), y, 0);
    return pick(is_less(low, x), pick(is_less(x, high) | is_nan(high), y, 1), 0);
}
