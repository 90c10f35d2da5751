// Correctly rounded float division, for a profile that asks for it. Half has no such option, and OpenCL requires it
// of double anyway. The significands are divided as integers, from two estimates, and the quotient is rounded once.
#if CLC_FLOAT

#include <clc/exponent.h>
#include <clc/rounding.h>

HELPER uint significand(real m)
{
    return (to_bits(m) & FRACTION_MASK) | IMPLICIT_BIT;
}

// floor(2^25 a / b) for a and b in [1, 2), which has 25 or 26 bits, then a sticky bit for what remained.
HELPER uint sticky_quotient(real a, real b)
{
    // The estimate is off by under 16: 10 from the reciprocal's 2.5 ULP, 2 from the product and 1 from truncation. Less
    // 16, its remainder is in (0, 32 divisor), so below 2^29, and arithmetic modulo 2^32 finds it exactly.
    real inverse = reciprocal(b);
    int divisor = significand(b);
    uint guess = (int)(a * inverse * 0x1p25) - 16;
    int rest = (significand(a) << 25) - guess * divisor;

    // rest / divisor, with divisor = 2^23 b, leaves an error of at most 1 either way.
    int more = (int)((real)rest * inverse * 0x1p-23);
    rest -= more * divisor;
    int last = pick(rest < 0, -1, pick(rest >= divisor, 1, 0));
    return (guess + more + last) << 1 | pick(rest != last * divisor, 1, 0);
}

EXPORT float __clc_OpFDiv(float x, float y)
{
    scaled a = unpack(x), b = unpack(y);
    uint q = sticky_quotient(a.m, b.m);

    // q is 2^26 a / b, and round_to() wants its leading bit at 2^31.
    int below_one = pick(q >> 26 == 0, 1, 0);
    bits abs_quotient = round_to(FLOAT_FORMAT, q << (5 + below_one), a.e - b.e - below_one, false, TO_NEAREST_EVEN);

    bool gives_infinity = is_infinite(x) || is_zero(y), gives_zero = is_zero(x) || is_infinite(y);
    real quotient =
        from_bits(pick(gives_infinity, INFINITY_BITS, pick(gives_zero, 0, abs_quotient)) | (sign_bit(x) ^ sign_bit(y)));
    return pick(is_nan(x) || is_nan(y) || (gives_infinity && gives_zero), NOT_A_NUMBER, quotient);
}

#endif
