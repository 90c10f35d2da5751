// on: pocl intel
// size: 2 2
// expect: int 11 10
static void sync(cl_mem_fence_flags what)
{
    barrier(what);
}
kernel void k(global int *o)
{
    local int t[2];
    int i = get_local_id(0);
    t[i] = 10 + i;
    sync(CLK_LOCAL_MEM_FENCE);
    o[i] = t[1 - i];
}
