static float blend(global float *a)
{
    return mix(a[0], a[1], a[1]);
}
