// in: float 1e10 1
// expect: float 1 7
#define SEVEN(name)                                                                                                    \
    float __attribute__((overloadable)) name(float x, float y)                                                         \
    {                                                                                                                  \
        return 7;                                                                                                      \
    }
SEVEN(hypot)
kernel void k(global float *o, global float *a)
{
    o[0] = mix(a[0], a[1], a[1]), o[1] = hypot(a[0], a[1]);
}
