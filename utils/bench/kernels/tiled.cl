// A matrix product in tiles of local memory, with float4 and explicit mad.
// run: float 64x256 / 4x16
#define N 256
#define TILE 16

kernel void tiled(global float4 *c, global const float *a)
{
    global const float4 *b = (global const float4 *)(a + N * N);
    local float left[TILE][TILE];
    local float4 right[TILE][TILE / 4];
    int x = get_local_id(0), y = get_local_id(1), column = get_global_id(0), row = get_global_id(1);
    float4 sum = 0.0f;
    for (int start = 0; start < N; start += TILE) {
        vstore4(vload4(x, a + row * N + start), x, left[y]);
        right[y][x] = b[(start + y) * (N / 4) + column];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < TILE; k++)
            sum = mad((float4)left[y][k], right[k][x], sum);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    c[row * (N / 4) + column] = sum;
}
