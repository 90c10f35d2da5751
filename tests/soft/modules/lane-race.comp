#version 450
layout(local_size_x = 4) in;
struct S { dvec4 v; };
layout(binding = 2, std140) uniform U { S u; };
layout(binding = 1, std140) buffer O { S s; };
void main() { uint i = gl_LocalInvocationID.x; s.v[i] = double(i + 1); }
