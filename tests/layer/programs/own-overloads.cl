// on: pocl intel
// in: float 3 4
// expect: float 4 3 84 78
typedef struct {
    float re, im;
} complex;
__attribute__((overloadable)) complex exp(complex z)
{
    return (complex){z.im, z.re};
}
__attribute__((overloadable)) void atomic_add(volatile global float *p, float a, float b)
{
    *p += a + b;
}
__attribute__((overloadable)) float vload_twice(float x)
{
    return x + 1;
}
kernel void k(global float *o, global float *a)
{
    complex z = exp((complex){a[0], a[1]});
    o[0] = z.re, o[1] = z.im;
    atomic_add(o + 2, a[0], a[1]);
    o[3] = vload_twice(o[3]);
}
