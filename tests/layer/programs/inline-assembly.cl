// on: pocl debian-pocl
// in: int 6
// expect: int 6
kernel void k(global int *o, global int *a)
{
    __asm__ volatile("" ::: "memory");
    *o = *a;
}
