// on: lavapipe22 lavapipe26 swiftshader
// in: float inf 2 -3 0
// expect: float 1 0 inf
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer In { float a[]; };
layout(binding = 1) buffer Out { float o[]; };
void main()
{
    if (gl_GlobalInvocationID.x != 0)
        return;
    o[0] = float(isnan(fma(a[0], 0.0, a[1])));
    o[1] = fma(a[2], a[3], 0.0);
    o[2] = 1.0 / fma(a[2], a[3], 0.0);
}
