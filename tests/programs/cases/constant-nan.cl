// on: pocl intel
// expect: float 1 1 1 1
kernel void k(global float *o)
{
    float whole;
    o[0] = isnan(floor(NAN));
    o[1] = isnan(rint(NAN));
    o[2] = isnan(round(NAN));
    o[3] = isnan(fract(NAN, &whole));
}
