#version 450
layout(local_size_x = 1) in;
layout(constant_id = 0) const float SCALE = 2.5;
layout(binding = 1) buffer O { double o; };
void main() { o = double(gl_WorkGroupID.x + 1) * SCALE; }
