// compile:
// in: int 3 10 20
// expect: int 46
kernel void k(global int *o, global int *a)
{
    int s = 0, i = 0, n = *a;
#pragma nounroll
    do
        s += a[i];
    while (++i < n && s < 9);
    i = 0;
#pragma unroll 2
    while (i < n)
        s += a[i++];
    *o = s;
}
