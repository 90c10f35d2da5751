// on: pocl intel rusticl
// options: -cl-fast-relaxed-math
// in: float 1000000 4000000 12000000
// expect: int -35 -99 91
kernel void k(global int *out, global const float *in)
{
    for (int i = 0; i < 3; i++)
        out[i] = (int)rint(100.0f * sin(in[i]));
}
