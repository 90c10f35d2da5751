// on: pocl intel
// in: float 64 16777216 1
// expect: float 16777216 16777216
kernel void k(global float *out, global const float *in)
{
    float terms[64], s = 0, t = in[1];
    int n = in[0];
    for (int i = 0; i < n; i++)
        terms[i] = in[i ? 2 : 1];
    for (int i = 0; i < n; i++)
        s += terms[i];
    for (int i = 0; i < n; i++)
        t += in[2];
    out[0] = s;
    out[1] = t;
}
