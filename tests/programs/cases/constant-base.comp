// on: lavapipe22 lavapipe26 swiftshader
// in: float -1 2
// expect: float 2 0.0625 -2
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer In { float a[]; };
layout(binding = 1) buffer Out { float o[]; };
void main()
{
    if (gl_GlobalInvocationID.x != 0)
        return;
    float quarter = 0.25;
    o[0] = pow(0.5, a[0]);
    o[1] = pow(quarter, a[1]);
    o[2] = log2(quarter);
}
