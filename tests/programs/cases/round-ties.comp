// on: lavapipe22 lavapipe26 swiftshader
// in: float 0.5 2.5 -4.5 1.5
// expect: float 0 2 -4 2
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer In { float a[]; };
layout(binding = 1) buffer Out { float o[]; };
void main()
{
    if (gl_GlobalInvocationID.x != 0)
        return;
    for (int i = 0; i < 4; i++)
        o[i] = round(a[i]);
}
