// run: float 224x224 pixels
// Octaves of value noise on a hash by sine, of which two sums warp the third.
#version 450

layout(std430, binding = 0) writeonly buffer Picture { vec4 pixels[]; };
layout(std430, binding = 2) readonly buffer Frame { vec2 resolution; float time; };

const int OCTAVES = 5;
const mat2 NEXT_OCTAVE = mat2(1.72, 1.05, -1.05, 1.72);

float hash(vec2 cell)
{
    return fract(sin(dot(cell, vec2(41.37, 67.91))) * 15731.743);
}

float noise(vec2 p)
{
    vec2 cell = floor(p), t = smoothstep(0.0, 1.0, fract(p));
    float below = mix(hash(cell), hash(cell + vec2(1.0, 0.0)), t.x);
    float above = mix(hash(cell + vec2(0.0, 1.0)), hash(cell + 1.0), t.x);
    return mix(below, above, t.y);
}

float fbm(vec2 p)
{
    float sum = 0.0, amplitude = 0.5;
    for (int i = 0; i < OCTAVES; i++) {
        sum += amplitude * noise(p);
        p = NEXT_OCTAVE * p + 3.1;
        amplitude *= 0.5;
    }
    return sum;
}

void main()
{
    vec2 uv = gl_FragCoord.xy / resolution;
    vec2 p = 5.0 * uv + vec2(0.15 * time, 0.0);
    vec2 warp = vec2(fbm(p), fbm(p + vec2(7.3, 2.9)));
    float density = fbm(p + 1.5 * warp);
    vec3 sky = mix(vec3(0.2, 0.4, 0.75), vec3(0.65, 0.78, 0.9), uv.y);
    vec3 cloud = mix(vec3(1.0, 0.98, 0.94), vec3(0.5, 0.52, 0.6), clamp(length(warp) - 0.4, 0.0, 1.0));
    vec3 colour = mix(sky, cloud, smoothstep(0.35, 0.7, density));
    pixels[int(gl_FragCoord.y) * int(resolution.x) + int(gl_FragCoord.x)] = vec4(sqrt(colour), 1.0);
}
