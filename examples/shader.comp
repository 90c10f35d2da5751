// An ordinary shader.
#version 450

layout(local_size_x = 64) in;
layout(std430, binding = 0) buffer Values { vec4 values[]; };

void main()
{
    float x = values[gl_GlobalInvocationID.x].x;
    values[gl_GlobalInvocationID.x] = vec4(exp(x), log(x), sin(x), pow(x, 13.5));
}
