// in: float 1e10 1
// expect: float 1
float blend(global float *a)
{
    return mix(a[0], a[1], a[1]);
}
// ---- next unit
float blend(global float *a);
kernel void k(global float *o, global float *a)
{
    *o = blend(a) * mix(a[0], a[1], a[1]);
}
