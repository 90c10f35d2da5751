// on: pocl intel
// in: float 1 0 0.25 -1 2
// expect: float 0.84375 1 0
kernel void k(global float *o, global float *a)
{
    for (int i = 0; i < 3; i++)
        o[i] = smoothstep(a[0], a[1], a[2 + i]);
}
