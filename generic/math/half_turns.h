#pragma once

#include <clc/primitives.h>

// a = n / 2 + r exactly, with |r| <= 1/4. Only the two lowest bits of n are right.
typedef struct {
    real r;
    bits n;
} half_turns;

// For a >= 0.
HELPER half_turns reduce_half_turns(real a)
{
    // Adding 2 * INTEGRAL rounds to an even integer, which every larger number is.
    real c = capped(a, 2 * INTEGRAL);
    real rest = c - ((c + 2 * INTEGRAL) - 2 * INTEGRAL);
    integer n = nearest(rest, 2);
    return (half_turns){madd(n.value, -0.5, rest), n.n};
}
