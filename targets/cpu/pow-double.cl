// The step of float's powers that works in double. pow.cl calls it.
#include "wide.h"

// ((1 + f) 2^e)^y, or the y-th root. 2^+-160 is outside float's range and well inside double's, so it is the conversion
// that overflows and underflows.
EXPORT float power_in_double(float f, int e, double y, bool is_root)
{
    double log = wide_log2(f, e);
    return (float)wide_exp2(clamped(is_root ? log / y : log * y, -160.0, 160.0));
}
