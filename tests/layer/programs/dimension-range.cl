// on: pocl
// size: 2 2
// in: uint 3 4
// expect: long 1 1 1 1
kernel void k(global long *o, global uint *a)
{
    if (get_global_id(0) != 1)
        return;
    for (int i = 0; i < 2; i++) {
        o[i] = get_global_size(a[i]);
        o[2 + i] = get_local_size(a[i]);
    }
}
