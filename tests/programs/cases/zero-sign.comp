// on: lavapipe22 lavapipe26 swiftshader
// in: float 0.7 1.1 0.3
// expect: same
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer In { float a[]; };
layout(binding = 1) buffer Out { float o[]; };
void main()
{
    if (gl_GlobalInvocationID.x != 0)
        return;
    vec3 v = vec3(a[0], a[1], a[2]);
    vec3 none = cross(v, v);
    vec3 side = cross(v, vec3(0, 1, 0));
    o[0] = none.x;
    o[1] = atan(none.y, none.x);
    o[2] = side.y;
    o[3] = atan(side.y, side.x);
}
