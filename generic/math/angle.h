// What the inverse circular functions give: a multiple of pi / 4 and a small rest, in radians or in half turns.
#pragma once

#include "angle.coef.h"
#include <clc/exponent.h>
#include <clc/loose.h>
#include <clc/polynomial.h>

// octants * pi / 4 + rest, where `octants` is an integer from 0 to 4, and the first term is 0 or the larger.
typedef struct {
    real octants;
    pair rest;
} angle;

// QUARTER_PI_HI has P - 2 digits, so its product with `octants` is exact.
HELPER real in_radians(angle a)
{
    return round_pair(add_multiple(a.rest, a.octants, QUARTER_PI_HI, QUARTER_PI_LO));
}

// octants / 4 + rest / pi. rest.hi has no more digits than high_part() leaves, so its product with factor.hi is exact.
// That product is at most half of a first term that is not 0, as fast_two_fma() needs.
HELPER real in_half_turns(angle a)
{
    pair factor = resplit(INV_PI, high_part(INV_PI.hi));
    pair head = fast_two_fma(a.rest.hi, factor.hi, 0.25 * a.octants);
    return round_pair((pair){head.hi, madd(a.rest.lo, INV_PI.hi, madd(a.rest.hi, factor.lo, head.lo))});
}
