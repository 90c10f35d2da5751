// on: pocl intel
// road: spirv
// in: float 2 1e20
// expect: int 2147483647
kernel void k(global int *out, global float *in) { int v = 0; for (int j = 0; j < in[0]; j++) v = convert_int_sat(in[j]); out[0] = v; }
