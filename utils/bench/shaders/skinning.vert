// run: float 24576 vertices
// Skins a mesh by four bones a vertex, and lights each vertex.
#version 450

struct Vertex {
    vec4 position;
    vec4 normal;
    vec4 weights;
    vec4 joints;
};

struct Varyings {
    vec4 clip;
    vec4 normal;
    vec4 colour;
};

const int BONES = 64;

layout(std430, binding = 0) writeonly buffer Results { Varyings results[]; };
layout(std430, binding = 1) readonly buffer Mesh {
    mat4 projection;
    mat4 view;
    mat4 bones[BONES];
    Vertex vertices[];
};

mat4 bone(float joint)
{
    return mat4(1.0) + 0.2 * bones[int(joint * float(BONES))];
}

void main()
{
    Vertex v = vertices[gl_VertexIndex];
    vec4 w = v.weights / dot(v.weights, vec4(1.0));
    mat4 skin = w.x * bone(v.joints.x) + w.y * bone(v.joints.y) + w.z * bone(v.joints.z) + w.w * bone(v.joints.w);
    mat4 modelView = view * skin;
    vec4 position = modelView * vec4(v.position.xyz, 1.0);
    vec3 normal = normalize(transpose(inverse(mat3(modelView))) * (2.0 * v.normal.xyz - 1.0));

    vec3 toLight = normalize(vec3(4.0, 6.0, 5.0) - position.xyz);
    float diffuse = max(dot(normal, toLight), 0.0);
    float gloss = pow(max(dot(reflect(-toLight, normal), normalize(-position.xyz)), 0.0), 16.0);

    gl_Position = projection * position;
    gl_PointSize = 1.0;
    vec3 colour = vec3(0.8, 0.6, 0.5) * (0.1 + diffuse) + 0.4 * gloss;
    results[gl_VertexIndex] = Varyings(gl_Position, vec4(normal, 0.0), vec4(colour, 1.0));
}
