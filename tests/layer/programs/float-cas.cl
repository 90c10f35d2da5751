// on: pocl intel
// options: -cl-std=CL3.0
// size: 4 4
// in: float 2
// expect: float 1232
kernel void k(global atomic_float *o, global float *a)
{
    float seen = atomic_load(o);
    while (!atomic_compare_exchange_weak(o, &seen, seen * *a)) {
    }
}
