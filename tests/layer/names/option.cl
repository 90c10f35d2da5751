// options: -DBLEND=mix -D_1=2 -D _2=3
// in: float 1e10 1
// expect: float 1 5
kernel void k(global float *o, global float *a)
{
    o[0] = BLEND(a[0], a[1], a[1]);
    o[1] = _1 + _2;
}
