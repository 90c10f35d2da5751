#include "exp.h"

BUILTIN real __clc_expm1(real x)
{
    // Below the lower end the result rounds to -1.
    real y = finish(expm1_pair(bound(x, BY_PRECISION(-19.0, -40.0), EXP_ARG_MAX)));
    return pick(is_nan(x) || size_of(x) < size_of(power_of_two(-PRECISION - 2)), x, y);
}
