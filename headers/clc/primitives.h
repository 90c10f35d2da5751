// The operations in which targets differ. Operands and results are far from overflow and from the subnormals
// unless a comment says otherwise.
#pragma once

#include <clc/bits.h>

// A double-word number: the unevaluated sum hi + lo, with lo the much smaller part.
typedef struct {
    real hi, lo;
} pair;

// The value m * 2^e.
typedef struct {
    real m;
    sbits e;
} scaled;

// Another name for sbits, which an overlay may use in the signature of scale().
typedef sbits whole;

// Multiply-add: a * b + c, fused or not. An error bound must hold for both.
PRIMITIVE real madd(real a, real b, real c);

// a * b - product, exactly, where `product` is a * b rounded.
PRIMITIVE real product_error(real a, real b, real product);

// c - a * b, rounded once, where a * b is zero or within a factor of 2 of c.
PRIMITIVE real residual(real a, real b, real c);

// The upper word of m * w, for an m of at most WIDTH - 1 bits.
PRIMITIVE bits upper_product(bits m, bits w);

// 1 / x within 2.5 ULP.
PRIMITIVE real reciprocal(real x);

// sqrt(x) within 3 ULP, for x >= 0.
PRIMITIVE real root_estimate(real x);

// 1 / (2 sqrt(x)) within 3 ULP, or any finite number at zero. `root` is root_estimate(x).
PRIMITIVE real half_over_root(real x, real root);

// 1 / (root + head) in the same way, where `head` is the root cut or rounded to half of its digits.
PRIMITIVE real over_root_sum(real x, real root, real head);

// 1 / sqrt(x) within 3 ULP, for x > 0.
PRIMITIVE real inverse_root_estimate(real x);

// x * 2^n, rounded once, to infinity or a subnormal if need be. |n| <= SCALE_MAX, and x is zero, a NaN or within
// 2^+-(2 * PRECISION).
PRIMITIVE real scale(real x, sbits n);
#define SCALE_MAX (-2 * EXPONENT_MIN)

// a + b for any operands, subnormal ones and a subnormal sum included.
PRIMITIVE real gradual_sum(real a, real b);

#if !CLC_HALF
// The device's own instructions. A target that reaches one lists it as native.
#define NATIVE __attribute__((overloadable, const))
NATIVE real fma(real a, real b, real c);
NATIVE real sqrt(real x);
#endif

// An integer, both as a real and as bits.
typedef struct {
    real value;
    sbits n;
} integer;

// From x + SHIFTER, the integer nearest to x.
HELPER integer from_shifted(real shifted)
{
    return (integer){shifted - SHIFTER, to_bits(shifted) - to_bits(SHIFTER)};
}

// The integer nearest to a * b, for |a * b| < 2^(P - 2). It may be the other neighbour next to a tie.
HELPER integer nearest_integer(real a, real b)
{
    return from_shifted(madd(a, b, SHIFTER));
}

HELPER integer nearest_integer(real x)
{
    return from_shifted(x + SHIFTER);
}
