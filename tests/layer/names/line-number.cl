// options: -Werror
// in: float 1e10 1
// expect: float 1 6
kernel void k(global float *o, global float *a)
{
    o[0] = mix(a[0], a[1], a[1]), o[1] = __LINE__;
}
