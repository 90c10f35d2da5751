// on: pocl intel clover
// in: float 1 2 3 4
// expect: float 2 4 6 8
__attribute__((vec_type_hint(int4))) kernel void k(global float *out, global float *in) { vstore4(vload4(0, in) * 2.0f, 0, out); }
