// in: float 1e10 1
// expect: float 1 0x1p-11
#pragma OPENCL FP_CONTRACT ON
kernel void k(global float *o, global float *a)
{
    float x = a[1] + 0x1p-12f;
    o[0] = mix(a[0], a[1], a[1]), o[1] = x * x - a[1];
}
