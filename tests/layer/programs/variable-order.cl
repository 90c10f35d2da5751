// compile: -cl-std=CL3.0
// options: -cl-std=CL3.0
// size: 4 4
// expect: int 81
static int bump(global atomic_int *p, memory_order order)
{
    return atomic_fetch_add_explicit(p, 1, order, memory_scope_device);
}
kernel void k(global atomic_int *o)
{
    bump(o, memory_order_relaxed);
}
