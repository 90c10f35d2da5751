// in: float 1e10 1
// expect: float 1 7
float __attribute__((overloadable)) hypot(float x, float y)
{
    return 7;
}
kernel void k(global float *o, global float *a)
{
    o[0] = mix(a[0], a[1], a[1]), o[1] = hypot(a[0], a[1]);
}
