// on: intel
// options: -Werror -cl-denorms-are-zero
// in: int 6
// expect: int 6
kernel void k(global int *o, global int *a)
{
    *o = *a;
}
