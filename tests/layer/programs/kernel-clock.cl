// on: intel
// options: -cl-std=CL3.0
// expect: int 1
kernel void k(global int *o)
{
    *o = clock_read_device() != 0;
}
