// on: pocl intel
// The two units are compiled apart and joined by clLinkProgram.
// in: int 5
// expect: int 8
struct Counter {
    int value;
};
int plus_three(global struct Counter *c)
{
    return c->value + 3;
}
// ---- next unit
struct Counter;
int plus_three(global struct Counter *c);
kernel void k(global int *o, global int *a)
{
    *o = plus_three((global struct Counter *)a);
}
