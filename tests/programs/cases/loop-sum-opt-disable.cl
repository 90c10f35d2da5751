// on: pocl intel
// options: -cl-opt-disable
// in: float 64 16777216 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1
// expect: float 16777216
kernel void k(global float *out, global const float *in)
{
    int n = in[0];
    float s = 0;
    for (int i = 0; i < n; i++)
        s += in[1 + i];
    out[0] = s;
}
