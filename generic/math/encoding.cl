// Builtins that work on the bits of the caller's own type.
#include <clc/stored.h>

EXPORT stored __clc_fabs(stored x)
{
    return from_stored_bits(stored_bits(x) & ~STORED_SIGN_BIT);
}

EXPORT stored __clc_copysign(stored x, stored y)
{
    return from_stored_bits((stored_bits(x) & ~STORED_SIGN_BIT) | (stored_bits(y) & STORED_SIGN_BIT));
}

EXPORT stored __clc_nan(stored_code code)
{
    return from_stored_bits(STORED_INFINITY_BITS | STORED_UNIT_BIT >> 1 | (code & (STORED_UNIT_BIT - 1)));
}

EXPORT stored __clc_nextafter(stored x, stored y)
{
    bits from = stored_bits(x), to = stored_bits(y);
    bits from_size = from & ~STORED_SIGN_BIT, to_size = to & ~STORED_SIGN_BIT;
    bool shrinks = from_size > to_size || ((from ^ to) & STORED_SIGN_BIT) != 0;
    bits next = pick(from_size == 0, (to & STORED_SIGN_BIT) | 1, pick(shrinks, from - 1, from + 1));
    bool takes_y = from == to || (from_size | to_size) == 0 || to_size > STORED_INFINITY_BITS;
    return from_stored_bits(pick(from_size > STORED_INFINITY_BITS, from, pick(takes_y, to, next)));
}
