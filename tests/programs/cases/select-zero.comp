// on: lavapipe22 lavapipe26 swiftshader
// in: float 1
// expect: float 0 -0 0
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) readonly buffer In { float a[]; };
layout(binding = 1) buffer Out { float o[]; };
void main()
{
    o[0] = a[0] < 0.0 ? -1.0 : 0.0;
    o[1] = a[0] < 0.0 ? 1.0 : -0.0;
    float x = 0.0;
    if (a[0] < 0.0)
        x = -1.0;
    o[2] = x;
}
