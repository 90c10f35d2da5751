// on: clover pocl intel
// in: int -6
// expect: float 0.015625
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
kernel void k(global float *o, global const int *a)
{
    *o = ldexp(1.0, *a);
}
