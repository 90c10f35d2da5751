// on: pocl
// size: 4 4
// expect: int 81
kernel void k(global atomic_int *o)
{
    atomic_fetch_add(o, 1);
}
