// on: lavapipe22 lavapipe26 swiftshader
// in: float 1e10 1e-10 1e-30
// expect: float 1e-10 0
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer In { float a[]; };
layout(binding = 1) buffer Out { float o[]; };
void main()
{
    if (gl_GlobalInvocationID.x != 0)
        return;
    float s = a[0] + a[1];
    o[0] = a[1] - (s - a[0]);
    o[1] = a[1] * a[2] * a[0];
}
