// sinpi, cospi and tanpi. The reduction is exact, and so are the zeros and poles.
#include "half_turns.h"
#include <clc/loose.h>

BUILTIN real __clc_sinpi(real x)
{
    return flip(shrink(rounded(turned_sine(x, 0, ENLARGED))), sign_of(x));
}

BUILTIN real __clc_cospi(real x)
{
    return rounded(turned_sine(x, 1, 1));
}

BUILTIN real __clc_tanpi(real x)
{
    // With its nearest poles taken out tan(pi r) is a short polynomial. An odd quadrant wants -1 / tan.
    half_turns t = reduce_half_turns(magnitude(x));
    real r = rest_times(x, t, ENLARGED, 0);
    pair above = fast_two_sum(r + r, r), below = add_product(-4 * t.r, t.r, 1);
    above.lo = madd(r, POLYNOMIAL(t.r * t.r, TANPI_TAIL), above.lo);
    bool odd = (t.n & 1) != 0;
    real y = rounded(loose_quotient(choose(odd, below, above), choose(odd, above, below)));

    // From 0 on, the multiples of 1/2 give +0, +infinity, -0 and -infinity in turn.
    real exact = flip(pick(odd, INFINITE, 0), t.n << (WIDTH - 2) & SIGN_BIT);
    return flip(pick(r == 0, exact, pick(odd, y * -ENLARGED, shrink(y))), sign_of(x));
}
