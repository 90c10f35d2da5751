// in: float 1e10 1
// expect: float 1
kernel void k(global float *o, global float *a)
{
    *o = mix(a[0], a[1], a[1]) * step(a[1], a[0]);
}
kernel void step(global float *length)
{
    *length = 0;
}
