// The reduction for double's circular functions: targets/ieee/trig_reduce.h has the method.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   sin: double 0.71 ULP at -0x1.3581e976acf5ep+18, sampled.
//   cos: double 0.71 ULP at 0x1.abdec4fb55a8bp+13, sampled.
//   sincos: double 0.72 ULP at -0x1.83a490a8a70c6p+39, sampled.
//   tan: double 0.68 ULP at 0x1.274fb491d83a3p+5, sampled.
#include "targets/ieee/trig_reduce.h"
