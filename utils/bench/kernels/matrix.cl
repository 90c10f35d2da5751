// A matrix product, one element a work-item.
// run: float 192x192
#define N 192

kernel void matrix(global float *c, global const float *a)
{
    global const float *b = a + N * N;
    int column = get_global_id(0), row = get_global_id(1);
    float sum = 0.0f;
    for (int k = 0; k < N; k++)
        sum += a[row * N + k] * b[k * N + column];
    c[row * N + column] = sum;
}
