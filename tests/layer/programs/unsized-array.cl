// on: pocl intel
// The two units are compiled apart and joined by clLinkProgram.
// in: int 1
// expect: int 8
constant int table[2] = {7, 8};
// ---- next unit
extern constant int table[];
kernel void k(global int *o, global int *a)
{
    *o = table[*a];
}
