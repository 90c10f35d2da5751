// on: pocl intel
// compile:
// expect: long 1 1 0 0
kernel void k(global long *o)
{
    o[0] = get_local_size(5);
    o[1] = get_num_groups(3);
    o[2] = get_group_id(3);
    o[3] = get_global_offset(7);
}
