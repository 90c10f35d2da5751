// in: float 1e10 1
// expect: float 1 7
#ifndef maximum
#undef max
#define max(x, y) 7
#endif
kernel void k(global float *o, global float *a)
{
    o[0] = mix(a[0], a[1], a[1]), o[1] = max(a[0], a[1]);
}
