// NVIDIA's exp2 may be 2 ULP from the rounded result, which is all that CUDA allows exp and exp10 too: no room is left
// for reducing their arguments. Its log2 has an absolute error near 1, and its rsqrt may pass OpenCL's 2 ULP. So those
// stay generic code, and the shared part is all there is.
#include "targets/gpu/hardware.h"
