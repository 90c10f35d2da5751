// on: lavapipe22 lavapipe26 swiftshader
// in: float 1 0.5 0.1
// expect: float 10 0 5 0
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer In { float a[]; };
layout(binding = 1) buffer Out { float o[]; };
void main()
{
    if (gl_GlobalInvocationID.x != 0)
        return;
    for (int i = 0; i < 2; i++) {
        o[2 * i] = floor(a[i] / a[2]);
        o[2 * i + 1] = mod(a[i], a[2]);
    }
}
