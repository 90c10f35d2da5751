// run: float 8x8 groups, bound by fma
// A product of matrices in tiles of shared memory, four columns to an invocation.
#version 450

const uint TILE = 8, INNER = 128, COLUMNS = 128; // COLUMNS counts vectors

layout(local_size_x = TILE, local_size_y = TILE) in;

layout(std430, binding = 0) writeonly buffer Product { vec4 c[]; };
layout(std430, binding = 1) readonly buffer Factors { vec4 b[INNER * COLUMNS]; float a[]; };

shared float tileA[TILE][TILE];
shared vec4 tileB[TILE][TILE];

void main()
{
    uvec2 at = gl_GlobalInvocationID.xy, local = gl_LocalInvocationID.xy;
    vec4 sum = vec4(0.0);
    for (uint start = 0; start < INNER; start += TILE) {
        tileA[local.y][local.x] = a[at.y * INNER + start + local.x];
        tileB[local.y][local.x] = b[(start + local.y) * COLUMNS + at.x];
        barrier();
        for (uint k = 0; k < TILE; k++)
            sum = fma(vec4(tileA[local.y][k]), tileB[k][local.x], sum);
        barrier();
    }
    c[at.y * COLUMNS + at.x] = sum;
}
