// on: intel
// in: int 6
// expect: int 6
#pragma OPENCL EXTENSION cl_intel_subgroups : enable
kernel void k(global int *o, global int *a)
{
    *o = intel_sub_group_shuffle(*a, 0);
}
