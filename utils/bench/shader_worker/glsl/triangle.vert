// One triangle that covers the viewport, for every fragment shader.
#version 450

const vec2 CORNERS[] = {vec2(-1.0, -1.0), vec2(3.0, -1.0), vec2(-1.0, 3.0)};

void main()
{
    gl_Position = vec4(CORNERS[gl_VertexIndex], 0.0, 1.0);
}
