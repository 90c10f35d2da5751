// on: intel
// options: -cl-std=CL3.0
// in: uint 0x12345678
// expect: uint 0x12345f78 0x56
kernel void k(global uint *o, global uint *a)
{
    o[0] = bitfield_insert(*a, 15u, 8, 4);
    o[1] = bitfield_extract_unsigned(*a, 8, 8);
}
