// A quotient of pairs, which each target divides in its own way.
#pragma once

#include <clc/pair.h>

typedef struct {
    pair above, below;
} ratio;

// The quotient, from an estimate q of above.hi / below.hi and one of the divisor's reciprocal.
HELPER real refined_quotient(ratio t, real q, real inverse)
{
    return fma(fma(-q, t.below.hi, t.above.hi) + fma(-q, t.below.lo, t.above.lo), inverse, q);
}
