// Taking a real apart, so that the work can be done near 1 where flushing cannot hurt, and putting it together.
#pragma once

#include <clc/pair.h>

// The value m * 2^e.
typedef struct {
    pair m;
    sbits e;
} scaled_pair;

// x = m * 2^e with m in [low, 2 * low), for a normal x > 0 and low <= 1.
HELPER scaled unpack_normal(real x, real low)
{
    // Subtracting the bits of `low` borrows from the exponent field just when x's fraction is below that of `low`.
    sbits above = to_bits(x) - to_bits(low);
    return (scaled){from_bits((above & FRACTION_MASK) + to_bits(low)), above >> FRACTION_BITS};
}

// The same for a subnormal x too. Zero gives an e far below any other.
HELPER scaled unpack_from(real x, real low)
{
    bool subnormal = to_bits(x) < IMPLICIT_BIT;
    scaled u = unpack_normal(raised_if(subnormal, x), low);
    return (scaled){u.m, pick(subnormal, u.e + EXPONENT_MIN, u.e)};
}

// |x| = m * 2^e with m in [1, 2).
HELPER scaled unpack(real x)
{
    return unpack_from(magnitude(x), 1);
}

// Below 2^TINY_EXPONENT a function c x (1 + O(x)) or c / x (1 + O(x)) is its first term to at least P + 12 bits.
#define TINY_EXPONENT BY_PRECISION(-36, -72)

// |x| = m * 2^e with e <= 0. m is |x|, or for a tiny x a number that is tiny but far from subnormal. Zero stays zero.
HELPER scaled scale_up_tiny(real x)
{
#if PLAIN_SUBNORMALS
    // This step takes the least subnormal to 2^(emin + P + 9), so that the low part of a pair is normal too.
    const sbits step = -2 * PRECISION - 8;
    bool tiny = magnitude(x) < power_of_two(TINY_EXPONENT + step);
    return (scaled){pick(tiny, magnitude(x) * power_of_two(-step), magnitude(x)), pick(tiny, step, 0)};
#else
    scaled u = unpack(x);
    bool tiny = u.e < TINY_EXPONENT && !is_zero(x);
    return (scaled){pick(tiny, u.m * power_of_two(TINY_EXPONENT), magnitude(x)), pick(tiny, u.e - TINY_EXPONENT, 0)};
#endif
}

// scale() for any n.
HELPER real scale_any(real x, sbits n)
{
    return scale(x, clamped(n, -SCALE_MAX, SCALE_MAX));
}

// (a.hi + a.lo) * 2^n rounded once, also when the result is subnormal. a.hi must be a.hi + a.lo rounded.
HELPER real scale_rounding_once(pair a, sbits n)
{
    // For a subnormal result f * 2^emin, 1 + f rounds at the same bit and has the same fraction field. The low parts
    // are summed to odd, so that only the last sum's rounding counts. The clamp only keeps the power of two in range.
    bits sign = sign_bit(a.hi);
    pair part = scale_by(xor_sign(a, sign), power_of_two(clamped(n - EXPONENT_MIN, -2 * PRECISION, 3 * PRECISION)));
    pair sum = fast_two_sum(1, part.hi);
    bits subnormal = to_bits(sum.hi + round_to_odd((pair){sum.lo, part.lo})) - ONE_BITS;
    return pick(exponent_of(a.hi) + n < EXPONENT_MIN, from_bits(subnormal | sign), scale_any(round_pair(a), n));
}

HELPER real round_and_scale(scaled_pair y)
{
    return scale(round_pair(y.m), y.e);
}

// A result that can be subnormal is worked out 2^64 or 2^128 times as large, which leaves over P bits between the
// least subnormal's image and 2^emin.
#define UPSCALE power_of_two(2 * WIDTH)

// x * factor for a power of two `factor`, also for a positive subnormal x.
HELPER real scale_up(real x, real factor)
{
    bool subnormal = to_bits(x) < IMPLICIT_BIT;
    return PLAIN_SUBNORMALS ? x * factor
                            : raised_if(subnormal, x) * pick(subnormal, factor * power_of_two(EXPONENT_MIN), factor);
}

// y / UPSCALE, also if that is subnormal.
HELPER real scale_down(real y)
{
    // For |y| = f * least_normal with f < 1, (1 + f) least_normal has the fraction field of the subnormal f * 2^emin.
    const real least_normal = UPSCALE * power_of_two(EXPONENT_MIN);
    real subnormal = from_bits((to_bits(magnitude(y) + least_normal) - to_bits(least_normal)) | sign_bit(y));
    return pick(!PLAIN_SUBNORMALS && abs_bits(y) < abs_bits(least_normal), subnormal, y * (1 / UPSCALE));
}

// Whether plain arithmetic gives what a formula with gradual underflow asks for.
#define GRADUAL_UNDERFLOW (PLAIN_SUBNORMALS || CLC_HAS_SUBNORMALS)
// A device that flushes on request may do so to arguments and results, but not to the steps between them.
#if PLAIN_SUBNORMALS && !CLC_HAS_SUBNORMALS && !CLC_HALF
#define MAY_FLUSH_STEPS 1
#else
#define MAY_FLUSH_STEPS 0
#endif

// round_and_scale() for an m in [1/2, 2], or a NaN, and |e| up to 1.2 times the bias. The result is g k, where g is
// normal. A subnormal one is g 2^emin with g < 1, and 1 + g rounds to its fraction field.
HELPER real round_and_scale_near_one(scaled_pair y)
{
    if (GRADUAL_UNDERFLOW || CLC_FLUSH_ON_REQUEST)
        return round_and_scale(y);
    real k = pick(y.e < 0, power_of_two(EXPONENT_MIN), UPSCALE);
    real g = round_pair(y.m) * from_bits(((bits)y.e << FRACTION_BITS) + (2 * ONE_BITS - to_bits(k))), normal = g * k;
    return pick(normal < power_of_two(EXPONENT_MIN), from_bits(to_bits(g + 1) - ONE_BITS), normal);
}

// x * 2^n for any x and a normal 2^n. A subnormal result may be flushed.
HELPER real scale_operand(real x, sbits n)
{
    return GRADUAL_UNDERFLOW ? x * power_of_two(n) : xor_sign(scale_up(magnitude(x), power_of_two(n)), sign_bit(x));
}

// x * 2^n rounded once, for a normal 2^n. A subnormal x may be flushed.
HELPER real scale_result(real x, sbits n)
{
    return GRADUAL_UNDERFLOW ? x * power_of_two(n) : scale(x, n);
}

#if !GRADUAL_UNDERFLOW
BUILTIN real __clc_mad(real a, real b, real c);
#endif

// madd() for any operands, subnormal ones and a subnormal result included.
HELPER real gradual_madd(real a, real b, real c)
{
#if GRADUAL_UNDERFLOW
    return madd(a, b, c);
#else
    return __clc_mad(a, b, c);
#endif
}

HELPER real gradual_product(real a, real b)
{
    return GRADUAL_UNDERFLOW ? a * b : gradual_madd(a, b, -0.0);
}
