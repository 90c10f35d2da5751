// erf, by the formulas of targets/fused/erf.h.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   erf: float 0.72 ULP at 0x1.7f36dcp-1, of all inputs.
#include "targets/fused/erf.h"

BUILTIN real __clc_erf(real x)
{
    return xor_sign(positive_erf(clamped_abs(x, ERF_ARG_MAX)), sign_bit(x));
}
