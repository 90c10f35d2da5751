// What the inverse circular functions give: a multiple of pi / 4 and a small rest, in radians or in half turns.
#pragma once

#include "angle.coef.h"
#include <clc/exponent.h>
#include <clc/loose.h>
#include <clc/polynomial.h>

// eighths * pi / 4 + rest, where `eighths` is an integer from 0 to 4, and the first term is 0 or the larger.
typedef struct {
    real eighths;
    pair rest;
} angle;

HELPER real in_radians(angle a)
{
    return rounded(plus_multiple(a.rest, a.eighths, QUARTER_PI_HI, QUARTER_PI_LO));
}

// The rest's high part has no more digits than leading() leaves, and is at most half of a first term that is not 0.
HELPER real in_half_turns(angle a)
{
    pair factor = with_head(INV_PI, leading(INV_PI.hi));
    pair head = add_product(a.rest.hi, factor.hi, 0.25 * a.eighths);
    return rounded((pair){head.hi, madd(a.rest.lo, INV_PI.hi, madd(a.rest.hi, factor.lo, head.lo))});
}
