// on: lavapipe22 lavapipe26 swiftshader
// in: float -0.0 0
// expect: float 0 inf 0
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer In { float a[]; };
layout(binding = 1) buffer Out { float o[]; };
void main()
{
    if (gl_GlobalInvocationID.x != 0)
        return;
    float lit = max(a[0], 0.0);
    o[0] = lit;
    o[1] = 1.0 / max(a[0], a[1]);
    o[2] = clamp(a[0], 0.0, 1.0);
}
