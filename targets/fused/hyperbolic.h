// expm1, sinh and cosh, from x = n ln 2 + r with |r| <= 0.347. Each adds its two leading terms by one fma, as a pair.
#pragma once

#include "exp.h"
#include "generic/math/exp.h"
#include "generic/math/hyperbolic.coef.h"

// (e^x - 1) unit = (s - unit) + s (e^r - 1), with s = 2^n unit. s - unit is exact for |n| <= P, and `is_short` says so.
HELPER real expm1_times(real x, sbits unit_exponent, bool is_short)
{
    steps reduced = reduce_by_ln2(x, EXPONENT_BIAS + unit_exponent);
    real s = from_bits(reduced.field << FRACTION_BITS);
    pair first = fast_two_sum(s, -power_of_two(unit_exponent)), rest = expm1_reduced(reduced.r);
    pair head = fast_two_fma(s, rest.hi, first.hi);
    return head.hi + fma(s, rest.lo, is_short ? head.lo : head.lo + first.lo);
}

// Half the result is worked out, since n can pass the largest exponent by 1. It overflows from 88.8 and 709.8 on, and
// rounds to -1 from -17.4 and -37.5 down. Below 2^-(P + 2) it rounds to x, which keeps subnormals and -0.
HELPER real any_expm1(real x)
{
    real y = expm1_times(clamped(x, BY_PRECISION(-19.0, -40.0), BY_PRECISION(89.0, 710.0)), -1, false);
    return pick(magnitude(x) < power_of_two(-PRECISION - 2), x, y + y);
}

// (e^a + sign e^-a) / 2 = 2^(n - 3) (A cosh r + B sinh r), with A = 4 + sign t, B = 4 - sign t and t = 4^(1 - n). The 4
// keeps 2^(n - 3) in range. cosh r = 1 + z c(z) and sinh r = r + r z s(z), with z = r^2.
HELPER real hyperbolic(real x, real sign)
{
    // The result overflows from 89.42 and 710.48 on.
    steps reduced = reduce_by_ln2(clamped_abs(x, BY_PRECISION(89.5, 710.5)), EXPONENT_BIAS - 3);
    bits factor = reduced.field << FRACTION_BITS;
    real r = reduced.sum, z = r * r;

    // t = u^2, which no longer counts past n = P. Where 4 + t is not exact, A and B are 4, and t e^-r is t (1 - r) to
    // 6%.
    real u = from_bits(maximum(ONE_BITS + to_bits(0.25) - factor, to_bits(power_of_two(-PRECISION))));
    real sum = fma(u, u, 4), kept = sum - 4, lost = fma(u, u, -kept), difference = 4 - kept;
    real a = sign > 0 ? sum : difference, b = sign > 0 ? difference : sum;

    pair head = fast_two_fma(b, reduced.r.hi, a);
    real low = fma(b, reduced.r.lo, fma(lost, sign > 0 ? 1 - r : r - 1, head.lo));
    real bend = fma(a, POLYNOMIAL(z, COSH_TAIL), b * r * POLYNOMIAL(z, SINH_TAIL));
    return (head.hi + fma(z, bend, low)) * from_bits(factor);
}
