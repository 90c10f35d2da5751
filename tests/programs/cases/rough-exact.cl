// on: pocl intel rusticl
// in: float 1 3 2 0
// expect: int 2 8 8 1
kernel void k(global int *out, global const float *in)
{
    out[0] = (int)native_exp2(in[0]);
    out[1] = (int)native_exp2(in[1]);
    out[2] = (int)native_powr(in[2], in[1]);
    out[3] = native_cos(in[3]) <= 1.0f;
}
