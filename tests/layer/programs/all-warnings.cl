// on: intel
// options: -Wall
// in: int 6
// expect: int 6
kernel void k(global int *o, global int *a)
{
    *o = *a;
}
