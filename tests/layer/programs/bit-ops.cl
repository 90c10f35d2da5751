// on: intel
// options: -cl-std=CL3.0
// in: uint 0x12345678
// expect: uint 0x1e6a2c48
kernel void k(global uint *o, global uint *a)
{
#ifdef cl_khr_extended_bit_ops
    *o = bit_reverse(*a);
#endif
}
