// on: intel
// options: -cl-std=CL3.0
// size: 16 16
// expect: int 1
kernel void k(global int *o)
{
#ifdef cl_khr_subgroup_rotate
    int r = sub_group_rotate(get_sub_group_local_id(), 1);
    if (get_global_id(0) == 0)
        *o = r;
#endif
}
