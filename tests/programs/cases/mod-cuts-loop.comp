// on: lavapipe22 lavapipe26 swiftshader
// in: float 20000 0.25 360
// expect: float 320 20000
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer In { float a[]; };
layout(binding = 1) buffer Out { float o[]; };
void main()
{
    if (gl_GlobalInvocationID.x != 0)
        return;
    vec3 p = vec3(0, 360, 720);
    int k = 0;
    for (; k < int(a[0]); k++)
        p = vec3(mod(p.x + a[1], a[2]), mod(p.y + a[1], a[2]), mod(p.z + a[1], a[2]));
    o[0] = (p.x + p.y + p.z) / 3.0;
    o[1] = float(k);
}
