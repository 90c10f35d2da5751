// e^x = 2^n e^r, with n the integer nearest to x / ln 2, so |r| <= 0.347.
#include "exp.coef.h"
#include "steps.h"

// The last bits of n plus this are the exponent field of 2^n.
#define BIASED_SHIFTER (SHIFTER + EXPONENT_BIAS)

typedef struct {
    double power; // 2^n
    double r;
} reduced;

// n is the integer nearest to x * factor, and r = x - n (high + low), where n * high is exact.
HELPER reduced reduce(double x, double factor, double high, double low)
{
    double shifted = madd(x, factor, BIASED_SHIFTER), n = shifted - BIASED_SHIFTER;
    return (reduced){from_bits(to_bits(shifted) << FRACTION_BITS), madd(n, -low, madd(n, -high, x))};
}

HELPER reduced reduce(double x)
{
    return reduce(x, INV_LN2, LN2_HI, LN2_LO);
}

// e^r - 1 = r + r^2 (1/2 + r p(r)).
HELPER double expm1_reduced(double r)
{
    return madd(r * r, madd(r, HORNER(r, EXPM1_TAIL), 0.5), r);
}

WIDE double wide_exp(double x)
{
    reduced e = reduce(x);
    return madd(e.power, expm1_reduced(e.r), e.power);
}

WIDE double wide_exp2(double x)
{
    double shifted = x + BIASED_SHIFTER, power = from_bits(to_bits(shifted) << FRACTION_BITS);
    return madd(power, expm1_reduced((x - (shifted - BIASED_SHIFTER)) * LN2), power);
}

WIDE double wide_exp10(double x)
{
    reduced e = reduce(x, LOG2_10, LOG10_2_HI, LOG10_2_LO);
    return madd(e.power, expm1_reduced(e.r * LN10), e.power);
}

WIDE double wide_expm1(double x)
{
    reduced e = reduce(x);
    return madd(e.power, expm1_reduced(e.r), e.power - 1);
}

// (e^a + sign e^-a) / 2 = P cosh r + Q sinh r, with P = (2^n + sign 2^-n) / 2 and Q = (2^n - sign 2^-n) / 2.
HELPER double hyperbolic(double a, double sign)
{
    reduced e = reduce(a);
    double up = 0.5 * e.power, down = from_bits(ONE_BITS + to_bits(0.5) - to_bits(e.power)), z = e.r * e.r;
    double p = madd(sign, down, up), q = madd(-sign, down, up);
    double sinh_r = madd(e.r * z, HORNER(z, SINH_TAIL), e.r);
    return madd(q, sinh_r, p * z * HORNER(z, COSH_TAIL)) + p;
}

WIDE double wide_sinh(double a)
{
    return hyperbolic(a, -1);
}

WIDE double wide_cosh(double a)
{
    return hyperbolic(a, 1);
}

// tanh a = E / (E + 2), with E = e^2a - 1.
WIDE double wide_tanh(double a)
{
    double e = wide_expm1(a + a);
    return quotient(e, e + 2);
}
