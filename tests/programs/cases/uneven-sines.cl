// on: pocl intel
// road: spirv
// size: 4 4
// in: float 4 -3 2 -1 4
// expect: float -1 256 1 81 -1 16 -1 1
kernel void k(global float *o, global const float *a)
{
    // Each work-item leaves the first loop in another round, and all take the second together.
    int i = get_global_id(0), j = 0;
    float s, t = a[i];
    int rounds = ((int)t & 3) + 1;
    do
        s = sin(a[j + 1]);
    while (++j < rounds);
    int n = (int)a[2];
    for (int k = 0; k < n; k++)
        t *= t;
    o[2 * i] = sign(s);
    o[2 * i + 1] = t;
}
