// erfc a = w e^(-a^2 + 21/8 w - 5/8 + p(w - 1/4)), with w = 1 / (a + 2).
#pragma once

#include "erf.coef.h"
#include "exp.h"
#include <clc/loose.h>

// erfc a for a >= 0. log(e^(a^2) erfc a / w) is within 0.034 of the line 21/8 w - 5/8, so the rounding errors of
// the polynomial for that `bend`, whose coefficients the caller gives, hardly count.
HELPER scaled_pair erfc_by_bend(real a, constant real *terms, int count)
{
    // b = a, where b.hi has 12 bits in float (a < 16) and 25 in double (a < 32). w.hi <= 1/2 has 11 bits. So b.hi^2,
    // w.hi (b.hi + 2) and t.hi = line - b.hi^2 are exact. w.lo = (1 - w.hi (a + 2)) / (a + 2).
    pair b = resplit(to_pair(a), round_to_multiple(a, BY_PRECISION(0x1p-8, 0x1p-20)));
    real inverse = reciprocal(a + 2), head = round_to_multiple(inverse, 0x1p-12);
    pair w = {head, madd(-head, b.lo, madd(-head, b.hi + 2, 1)) * inverse};

    // a^2 = b.hi^2 + b.lo (a + b.hi).
    real bend = polynomial((w.hi - 0.25) + w.lo, terms, terms, true, count);
    real line = madd(ERFC_SLOPE, w.hi, ERFC_START);
    pair t = {madd(-b.hi, b.hi, line), madd(-b.lo, a + b.hi, madd(ERFC_SLOPE, w.lo, bend))};
    scaled_pair power = accurate_exp(t);
    return (scaled_pair){multiply_split(resplit(power.m, high_part(power.m.hi)), w, w), power.e};
}
