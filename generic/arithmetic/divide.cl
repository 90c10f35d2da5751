// Correctly rounded float division, for a profile that asks for it. Half has no such option, and OpenCL requires it
// of double anyway.
#if CLC_FLOAT

#include <clc/exponent.h>
#include <clc/rounding.h>

HELPER uint significand(real m)
{
    return (to_bits(m) & FRACTION_MASK) | UNIT_BIT;
}

// floor(2^25 a / b) for a and b in [1, 2), then one bit that says whether anything remained.
HELPER uint sticky_quotient(real a, real b)
{
    // The guess is off by under 16, and is lowered by that much. So its remainder is positive and below 2^30, and
    // arithmetic modulo 2^32 finds it exactly.
    real inverse = reciprocal(b);
    int divisor = significand(b);
    uint guess = (int)(a * inverse * 0x1p25) - 16;
    int rest = (significand(a) << 25) - guess * divisor;

    // A second guess leaves an error of at most 1 either way.
    int more = (int)((real)rest * inverse * 0x1p-23);
    rest -= more * divisor;
    int last = pick(rest < 0, -1, pick(rest >= divisor, 1, 0));
    return (guess + more + last) << 1 | pick(rest != last * divisor, 1, 0);
}

EXPORT float __clc_OpFDiv(float x, float y)
{
    scaled a = unpack(x), b = unpack(y);
    uint q = sticky_quotient(a.m, b.m);
    int below_one = pick(q >> 26 == 0, 1, 0);
    bits size = round_to(FLOAT_FORMAT, q << (5 + below_one), a.e - b.e - below_one, false, TO_NEAREST_EVEN);

    bool is_huge = is_infinite(x) || is_zero(y), is_tiny = is_zero(x) || is_infinite(y);
    real quotient = from_bits(pick(is_huge, INFINITY_BITS, pick(is_tiny, 0, size)) | (sign_of(x) ^ sign_of(y)));
    return pick(is_nan(x) || is_nan(y) || (is_huge && is_tiny), NOT_A_NUMBER, quotient);
}

#endif
