// in: float 1e10 1
// expect: float 1
#ifdef __CUDACC__
float mix(float x, float y, float t)
{
    return 7;
}
#endif
kernel void k(global float *o, global float *a)
{
    *o = mix(a[0], a[1], a[1]);
}
