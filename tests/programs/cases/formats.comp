// on: lavapipe22 lavapipe26 swiftshader
// in: float 3 70000 -5.5 311.5
// expect: same
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer In { float a[]; };
layout(binding = 1) buffer Out { uint o[]; };
void main()
{
    if (gl_GlobalInvocationID.x != 0)
        return;
    mediump float x = a[3];
    o[0] = floatBitsToUint(unpackUnorm4x8(uint(a[0])).x);
    o[1] = packHalf2x16(vec2(a[1], 0));
    o[2] = uint(a[2]);
    o[3] = floatBitsToUint(tanh(x));
}
