// on: pocl
// in: int 1 2
// expect: int 3
float fmaxf(float a, float b)
{
    return a + b;
}
kernel void k(global int *o, global int *a)
{
    *o = fmaxf(a[0], a[1]);
}
