// The step of float's powers that works in double. pow.cl calls it.
#include "wide.h"

// ((1 + f) 2^e)^y. 2^+-160 is outside float's range and well inside double's, so it is the conversion that overflows
// and underflows. `is_moderate` says that the exponent is below 1000 as it is.
EXPORT float power_in_double(float f, int e, double y, bool is_moderate)
{
    double t = wide_log2_times(f, e, y);
    return (float)wide_exp2(is_moderate ? t : clamped(t, -160.0, 160.0));
}
