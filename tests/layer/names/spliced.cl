// in: float 1e10 1
// expect: float 1
kernel void k(global float *o, global float *a)
{
    *o = (m\
ix)(a[0], a[1], a[1]);
}
