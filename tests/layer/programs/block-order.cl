// compile:
// in: int 3 10 20
// expect: int 33
kernel void k(global int *o, global int *a)
{
    int s = 0, i = 0, n = *a;
    goto test;
body:
    s += a[i++];
test:
    if (i < n)
        goto body;
    *o = s;
}
