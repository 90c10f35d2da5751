// in: float 1e10 1
// expect: float 1 1
#define JOIN(a, b) a##b
kernel void k(global float *o, global float *a)
{
    o[0] = JOIN(m, ix)(a[0], a[1], a[1]);
    o[1] = JOIN(convert_uchar, _sat)(a[1]);
}
