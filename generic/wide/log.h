// log(w) = k ln 2 + 2 atanh s, with s = (w - 2^k) / (w + 2^k) and 2^k a power of two near w.
#pragma once

#include "exp.coef.h"
#include "log.coef.h"
#include "steps.h"

typedef struct {
    double power; // 2^k
    double k;
} binade;

// From any bits that have the exponent field of 2^k.
HELPER binade binade_of(bits b)
{
    double shifted = from_bits(to_bits(SHIFTER) + (b >> FRACTION_BITS));
    return (binade){from_bits(b & INFINITY_BITS), shifted - (SHIFTER + EXPONENT_BIAS)};
}

// log(top / (base + rest)), for a positive ratio. Where it is near 1, top - base must be exact.
HELPER double log_of_ratio(double top, double base, double rest)
{
    // The difference of the bits is within 0.087 of log2 of the ratio, so |s| <= tanh(0.587 ln 2 / 2) < 0.201.
    double bottom = base + rest;
    binade b = binade_of(to_bits(top) - to_bits(bottom) + ONE_BITS + IMPLICIT_BIT / 2);
    double s = quotient(madd(-b.power, rest, madd(-b.power, base, top)), madd(b.power, bottom, top)), z = s * s;
    return madd(b.k, LN2, s * madd(z, HORNER(z, FAR_ATANH_TAIL), 2));
}
