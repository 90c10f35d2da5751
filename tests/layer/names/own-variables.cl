// in: float 1e10 1
// expect: float 1 9
struct ray {
    float length, mix;
};
static float scaled(float length, float step)
{
    float min = length * step;
    return min;
}
kernel void k(global float *o, global float *a)
{
    struct ray r = {.length = 3, .mix = mix(a[0], a[1], a[1])};
    o[0] = r.mix, o[1] = scaled(r.length, 3);
}
