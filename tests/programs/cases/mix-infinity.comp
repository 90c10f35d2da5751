// on: lavapipe22 lavapipe26 swiftshader
// in: float inf 1 0.5
// expect: float inf inf
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer In { float a[]; };
layout(binding = 1) buffer Out { float o[]; };
void main()
{
    if (gl_GlobalInvocationID.x != 0)
        return;
    o[0] = mix(a[0], a[1], a[2]);
    o[1] = mix(a[1], a[0], a[2]);
}
