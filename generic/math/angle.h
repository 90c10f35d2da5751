// What the inverse circular functions give: a multiple of pi / 4 and a small rest, in radians or in half turns.
#pragma once

#include "angle.coef.h"
#include <clc/exponent.h>
#include <clc/polynomial.h>

// eighths * pi / 4 + rest, where `eighths` is an integer from 0 to 4, and the first term is 0 or the larger.
typedef struct {
    real eighths;
    pair rest;
} angle;

HELPER pair as_radians(angle a)
{
    // The product with QUARTER_PI_HI is exact.
    pair head = fast_two_sum(a.eighths * QUARTER_PI_HI, a.rest.hi);
    return (pair){head.hi, madd(a.eighths, QUARTER_PI_LO, head.lo) + a.rest.lo};
}

HELPER pair as_half_turns(angle a)
{
    return fast_add(0.25 * a.eighths, multiply(a.rest, INV_PI));
}

// eighths * pi / 4 - a where the condition holds, and otherwise a.
HELPER angle mirror(bool condition, real eighths, angle a)
{
    return (angle){pick(condition, eighths - a.eighths, a.eighths), flip(a.rest, pick(condition, SIGN_BIT, 0))};
}
