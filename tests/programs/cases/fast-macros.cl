// on: intel
// options: -cl-fast-relaxed-math
// road: source
// expect: int 1 1
#ifndef __FAST_MATH__
#define __FAST_MATH__ 0
#endif
kernel void k(global int *out) { out[0] = __FINITE_MATH_ONLY__; out[1] = __FAST_MATH__; }
