// run: uint 32x32 groups
// Grades a picture in linear light, and packs each pixel as halves and as sRGB bytes.
#version 450

layout(local_size_x = 8, local_size_y = 8) in;

layout(std430, binding = 0) writeonly buffer Graded { uvec4 graded[]; };
layout(std430, binding = 1) readonly buffer Source { vec4 settings; vec4 source[]; };

const vec3 LUMA = vec3(0.2126, 0.7152, 0.0722);
const mat3 WARMER = mat3(1.06, 0.01, -0.02, 0.03, 0.99, 0.01, -0.04, 0.0, 0.93);
const vec3 SLOPE = vec3(1.05, 1.0, 0.95), OFFSET = vec3(0.0, 0.004, 0.012), POWER = vec3(0.95, 1.0, 1.08);

vec3 toLinear(vec3 c)
{
    return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), step(0.04045, c));
}

vec3 toSrgb(vec3 c)
{
    return mix(12.92 * c, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c));
}

vec3 withContrast(vec3 c, float contrast)
{
    const float grey = log2(0.18);
    return exp2(grey + contrast * (log2(c + 0.0001) - grey));
}

void main()
{
    uvec2 size = gl_NumWorkGroups.xy * gl_WorkGroupSize.xy;
    uint index = gl_GlobalInvocationID.y * size.x + gl_GlobalInvocationID.x;
    vec4 texel = unpackUnorm4x8(packUnorm4x8(source[index]));

    vec3 c = WARMER * toLinear(texel.rgb) * exp2(2.0 * settings.x - 0.5);
    c = pow(max(c * SLOPE + OFFSET, 0.0), POWER);
    c = withContrast(c, 1.0 + 0.3 * settings.y);
    c = max(mix(vec3(dot(c, LUMA)), c, 0.8 + 0.5 * settings.z), 0.0);
    c *= 1.0 - 0.6 * smoothstep(0.3, 0.8, distance(vec2(gl_GlobalInvocationID.xy) / vec2(size), vec2(0.5)));

    vec3 shown = toSrgb(clamp(c * (1.0 + c / 16.0) / (1.0 + c), 0.0, 1.0));
    graded[index] = uvec4(packHalf2x16(c.rg), packHalf2x16(vec2(c.b, texel.a)), packUnorm4x8(vec4(shown, texel.a)),
                          uint(255.0 * dot(shown, LUMA)));
}
