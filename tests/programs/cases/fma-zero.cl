// on: pocl intel clover rusticl
// in: float -0.0 1.0 inf
// expect: int 0 1
kernel void k(global int *out, global float *in) {
    out[0] = as_int(fma(in[0], in[1], 0.0f));
    out[1] = (as_int(fma(in[2], 0.0f, in[1])) & 0x7fffffff) > 0x7f800000;
}
