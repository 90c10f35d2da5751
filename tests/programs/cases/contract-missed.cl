// on: pocl intel
// in: float 0x1.3c0ca2p+0
// road: source
// expect: uint 0xb4000000
#define PRAGMA(x) _Pragma(#x)
#define CONTRACT(how) PRAGMA(OPENCL FP_CONTRACT how)
CONTRACT(ON)
kernel void k(global float *out, global float *in) { out[0] = in[0] * in[0] - 1.5241576f; }
