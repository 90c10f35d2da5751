// on: intel
// options: -cl-std=CLC++2021
// in: float 2
// expect: float 8
template <class T> T cube(T x)
{
    return x * x * x;
}
kernel void k(global float *o, global float *a)
{
    *o = cube(*a);
}
