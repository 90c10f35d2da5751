// For float functions rewritten for devices where an exact product costs a dozen operations. Their leading terms are
// products of short numbers instead, and so exact as they stand.
#pragma once

#include "short.coef.h"
#include <clc/dekker.h>
#include <clc/polynomial.h>

// A result that can be tiny is worked out this much larger, which keeps its low parts clear of the subnormals.
#define ENLARGED 0x1p40

NATIVE real native_recip(real x);

// a / b for loose pairs: twelve bits of the quotient, and what they leave of a, divided again.
HELPER pair short_quotient(pair a, pair b)
{
    real inverse = native_recip(rounded(b));
    real q = upper_half(rounded(a) * inverse), b_head = upper_half(rounded(b));
    return (pair){q, madd(-q, (b.hi - b_head) + b.lo, madd(-q, b_head, a.hi) + a.lo) * inverse};
}
