// on: pocl
// in: int 4
// expect: int 12
extern inline int triple(int x)
{
    return 3 * x;
}
kernel void k(global int *o, global int *a)
{
    *o = triple(*a);
}
