// on: lavapipe22 lavapipe26 swiftshader
// in: float 0.1 0.7 0.9 1.3
// expect: same
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer In { float a[]; };
layout(binding = 1) buffer Out { float o[]; };
void main()
{
    if (gl_GlobalInvocationID.x != 0)
        return;
    vec4 x = vec4(a[0], a[1], a[2], a[3]);
    mat3 m = mat3(x.xyz, x.wzy, -x.ywx);
    vec3 p = m * x.zxw, q = x.zxw * inverse(m * m);
    o[0] = p.x;
    o[1] = p.z;
    o[2] = q.y;
    o[3] = determinant(m);
}
