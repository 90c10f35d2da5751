// on: pocl intel
// size: 100 100
// in: float -1.5 0.5 3
// expect: float 64 3 0 3 64 3 0 3
kernel void k(global float *o, global const float *a)
{
    int i = get_global_id(0);
    float most = a[2], x = a[i % 2], count = 0;
    int n = convert_int_sat(x);
    for (int j = 0; j < 64; j++) {
        most = (float)n > most ? (float)n : most;
        if (x < (float)n)
            count += 1.0f;
    }
    if (i < 4)
        o[2 * i] = count, o[2 * i + 1] = most;
}
