// on: pocl
// in: float 4
// expect: float 5 7
static float sqrtf(float x)
{
    return x + 1;
}
float fabsf(float x)
{
    return x + 3;
}
kernel void k(global float *o, global float *a)
{
    o[0] = sqrtf(*a), o[1] = fabsf(*a);
}
