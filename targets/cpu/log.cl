// The logarithms in float, by the formulas of targets/fused/log.h.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   log: float 0.89 ULP at 0x1.47ce84p+0, of all inputs.
//   log2: float 0.95 ULP at 0x1.6392p+0, of all inputs.
//   log10: float 0.88 ULP at 0x1.54fb42p+0, of all inputs.
#include "targets/fused/log.h"

BUILTIN real __clc_log(real x)
{
    return LOGARITHM(natural_log, x, LOG_RANGE_START);
}

BUILTIN real __clc_log2(real x)
{
    return LOGARITHM(binary_log, x, LOG_RANGE_START);
}

BUILTIN real __clc_log10(real x)
{
    return LOGARITHM(decimal_log, x, LOG_RANGE_START);
}
