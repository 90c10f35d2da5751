// Builtins that work on the bits of the caller's own type.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   fabs, copysign, nan, nextafter: exact.
#include <clc/stored.h>

EXPORT stored __clc_fabs(stored x)
{
    return from_stored_bits(stored_bits(x) & ~STORED_SIGN_BIT);
}

EXPORT stored __clc_copysign(stored x, stored y)
{
    return from_stored_bits((stored_bits(x) & ~STORED_SIGN_BIT) | (stored_bits(y) & STORED_SIGN_BIT));
}

// A quiet NaN, with the code in its fraction.
EXPORT stored __clc_nan(stored_code code)
{
    return from_stored_bits(STORED_INFINITY_BITS | STORED_IMPLICIT_BIT >> 1 | (code & (STORED_IMPLICIT_BIT - 1)));
}

// Neighbours of one sign have consecutive bits, so the step is -1 toward zero and +1 away from it.
EXPORT stored __clc_nextafter(stored x, stored y)
{
    bits from = stored_bits(x), to = stored_bits(y);
    bits abs_from = from & ~STORED_SIGN_BIT, abs_to = to & ~STORED_SIGN_BIT;
    bool shrinks = abs_from > abs_to || ((from ^ to) & STORED_SIGN_BIT) != 0;
    bits next = pick(abs_from == 0, (to & STORED_SIGN_BIT) | 1, pick(shrinks, from - 1, from + 1));
    bool takes_y = from == to || (abs_from | abs_to) == 0 || abs_to > STORED_INFINITY_BITS;
    return from_stored_bits(pick(abs_from > STORED_INFINITY_BITS, from, pick(takes_y, to, next)));
}
