// The common functions that only compare and choose.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   fmax_common, fmin_common, fclamp, step, sign: exact.
#include <clc/bits.h>

BUILTIN real __clc_fmax(real x, real y);
BUILTIN real __clc_fmin(real x, real y);

BUILTIN real __clc_fmax_common(real x, real y)
{
    return pick(is_less(x, y), y, x);
}

BUILTIN real __clc_fmin_common(real x, real y)
{
    return pick(is_less(y, x), y, x);
}

BUILTIN real __clc_fclamp(real x, real low, real high)
{
    return __clc_fmin(__clc_fmax(x, low), high);
}

BUILTIN real __clc_step(real edge, real x)
{
    return pick(is_less(x, edge), 0.0, 1.0);
}

BUILTIN real __clc_sign(real x)
{
    return pick(is_nan(x), 0, pick(is_zero(x), x, copy_sign(1, sign_bit(x))));
}
