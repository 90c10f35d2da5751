// run: float 32768 vertices
// Moves a grid by a sum of trochoidal waves, and projects it.
#version 450

struct Varyings {
    vec4 clip;
    vec4 normalFoam;
};

const int WAVES = 12, COLUMNS = 256;
const float GRAVITY = 9.81, TAU = 6.2831853;

layout(std430, binding = 0) writeonly buffer Results { Varyings results[]; };
layout(std430, binding = 1) readonly buffer Sea { mat4 viewProjection; vec4 waves[WAVES]; };
layout(std430, binding = 2) readonly buffer Frame { vec2 resolution; float time; };

// A wave is its heading, length, steepness and phase, each from 0 to 1.
vec3 displacement(vec4 wave, vec2 at, inout vec3 tangent, inout vec3 bitangent)
{
    float heading = radians(120.0 * wave.x - 60.0);
    vec2 d = vec2(cos(heading), sin(heading));
    float k = TAU / exp2(mix(1.0, 6.0, wave.y)), steepness = wave.z / float(WAVES);
    float phase = k * dot(d, at) - sqrt(GRAVITY * k) * time + TAU * wave.w;
    float s = sin(phase), c = cos(phase);
    vec3 slope = steepness * vec3(-d.x * s, c, -d.y * s);
    tangent += d.x * slope;
    bitangent += d.y * slope;
    return steepness / k * vec3(d.x * c, s, d.y * c);
}

void main()
{
    vec2 at = 0.5 * vec2(gl_VertexIndex % COLUMNS, gl_VertexIndex / COLUMNS) - 64.0;
    vec3 position = vec3(at.x, 0.0, at.y), tangent = vec3(1.0, 0.0, 0.0), bitangent = vec3(0.0, 0.0, 1.0);
    for (int i = 0; i < WAVES; i++)
        position += displacement(waves[i], at, tangent, bitangent);
    float foam = 1.0 - smoothstep(0.7, 1.0, determinant(mat2(tangent.xz, bitangent.xz)));

    gl_Position = viewProjection * vec4(position, 1.0);
    gl_PointSize = 1.0;
    results[gl_VertexIndex] = Varyings(gl_Position, vec4(normalize(cross(bitangent, tangent)), foam));
}
