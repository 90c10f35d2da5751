// on: pocl intel
// in: uint 4294967295 2
// expect: uint 1 1
kernel void k(global uint *o, global uint *a)
{
    uint r;
    o[0] = __builtin_add_overflow(a[0], a[1], &r);
    o[1] = r;
}
