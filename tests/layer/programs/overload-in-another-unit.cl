// on: pocl intel
// in: int 5
// expect: int 15
__attribute__((overloadable)) int convert_to_cells(int x)
{
    return 3 * x;
}
// ---- next unit
__attribute__((overloadable)) int convert_to_cells(int x);
kernel void k(global int *o, global int *a)
{
    *o = convert_to_cells(*a);
}
