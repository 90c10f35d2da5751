#version 450
layout(location = 0) flat out dvec3 c;
layout(location = 1, component = 2) flat out double e;
void main() { c = dvec3(1); e = 2; }
