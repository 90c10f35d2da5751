// The mathematics of the correctly rounded builtins: functions of floats, worked out in double. generic/rounded/ calls
// them, and rounds. Arguments are the values of floats, so their short products are exact.
//
// A result is within a few units of double's last place. It has the same bits on every target with fused fma, and
// again on every target without: nothing here is an overlay's to replace, but for steps that are exactly defined.
#pragma once

#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#define WIDE __attribute__((overloadable, always_inline))

// between.cl. None of these is changed by a device that flushes float's subnormals.
WIDE double from_float(float a);    // for a >= 0
WIDE float nearest_float(double y); // for y >= 0
WIDE float odd_float(double y);     // rounded to odd, for a second rounding to half

// exp.cl, for arguments whose result is within 2^+-1000.
WIDE double wide_exp(double x);
WIDE double wide_exp2(double x);
WIDE double wide_exp10(double x);
WIDE double wide_expm1(double x);
WIDE double wide_sinh(double a);
WIDE double wide_cosh(double a);
WIDE double wide_tanh(double a);

// log.cl. The first three take m 2^e with m in [sqrt(1/2), sqrt(2)], and the others a finite argument in their domain.
WIDE double wide_log(double m, double e);
WIDE double wide_log2(double m, double e);
WIDE double wide_log10(double m, double e);
WIDE double wide_log1p(double x);
WIDE double wide_asinh(double a);
WIDE double wide_acosh(double a);
WIDE double wide_atanh(double a);

// trig.cl, for a >= 0 and |t| <= 1/2; for the tangent, |t| <= 1/4.
WIDE double wide_sin(float a);
WIDE double wide_cos(float a);
WIDE double wide_tan(float a);
WIDE double wide_sinpi(double t);
WIDE double wide_cospi(double t);
WIDE double wide_tanpi(double t, bool inverted);

// angle.cl, in radians or in half turns. `digits` are those of the format that the result will be rounded to.
WIDE double wide_arcsine(double a, double half_turns, double factor, bool in_radians);
WIDE double wide_atan(double a, bool in_radians);
WIDE double wide_atan2(double y, double x, bool is_left, bool in_radians, int digits);

// erf.cl, for 0 <= a <= 3.92 and 10.1.
WIDE double wide_erf(double a);
WIDE double wide_erfc(double a, bool of_negative);

// gamma.cl: |gamma x| for |x| < 46, and its logarithm. n is the integer nearest to x.
WIDE double wide_tgamma(double x, float n);
WIDE double wide_lgamma(double x, float n);

// roots.cl, for positive arguments. `guess` is within 3.5% of 1 / cbrt a.
WIDE double wide_cbrt(double a, double guess);
WIDE double wide_rsqrt(double a);
WIDE double wide_hypot(double large, double small);

// pow.cl: (m 2^e)^y, or its y-th root, for a finite y.
WIDE double wide_power(double m, double e, double y, bool is_root, int digits);
