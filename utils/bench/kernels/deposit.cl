// Adds to an array in a loop, with a count and an amount that it reads from another array each time.
// run: uint 16384
kernel void deposit(global float *x, global const int *n)
{
    int i = get_global_id(0);
    for (int j = 0; j < 64 + (n[0] & 7); j++)
        x[i] += n[1];
}
