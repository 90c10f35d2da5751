// run: float 12x12 groups
// A bilateral blur of 7 x 7 pixels, whose weights fall with distance and with the difference in colour.
#version 450

layout(local_size_x = 8, local_size_y = 8) in;

layout(std430, binding = 0) writeonly buffer Blurred { vec4 blurred[]; };
layout(std430, binding = 1) readonly buffer Source { vec4 settings; vec4 source[]; };

const int RADIUS = 3;

float gaussian(float x, float sigma)
{
    return exp(-x * x / (2.0 * sigma * sigma));
}

vec4 fetch(ivec2 at, ivec2 size)
{
    at = clamp(at, ivec2(0), size - 1);
    return source[at.y * size.x + at.x];
}

void main()
{
    ivec2 size = ivec2(gl_NumWorkGroups.xy * gl_WorkGroupSize.xy), at = ivec2(gl_GlobalInvocationID.xy);
    float spread = 1.5 + settings.x, tolerance = 0.08 + 0.1 * settings.y;
    vec4 centre = fetch(at, size), sum = vec4(0.0);
    float total = 0.0;
    for (int y = -RADIUS; y <= RADIUS; y++) {
        for (int x = -RADIUS; x <= RADIUS; x++) {
            vec4 texel = fetch(at + ivec2(x, y), size);
            float weight = gaussian(length(vec2(x, y)), spread) * gaussian(distance(texel.rgb, centre.rgb), tolerance);
            sum += weight * texel;
            total += weight;
        }
    }
    blurred[at.y * size.x + at.x] = sum / total;
}
