// on: pocl intel
// in: float 300 1 nan 2
// expect: float 44 0 0
kernel void k(global float *o, global float *a)
{
    o[0] = convert_uchar_rte(a[0]);
    o[1] = smoothstep(a[1], a[2], a[3]);
    o[2] = smoothstep(a[1], a[1], a[1]);
}
