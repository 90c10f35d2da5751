// run: float 96x96 pixels
// Marches rays through a field of distances, with a soft shadow and fog.
#version 450

layout(std430, binding = 0) writeonly buffer Picture { vec4 pixels[]; };
layout(std430, binding = 2) readonly buffer Frame { vec2 resolution; float time; };

const int STEPS = 64;
const float FAR = 24.0;
const vec3 SUN = normalize(vec3(0.5, 0.8, -0.35));

mat2 turn(float angle)
{
    float c = cos(angle), s = sin(angle);
    return mat2(c, s, -s, c);
}

float blend(float a, float b, float width)
{
    float t = smoothstep(-width, width, a - b);
    return mix(a, b, t) - width * t * (1.0 - t);
}

float crate(vec3 p, vec3 halfSize)
{
    vec3 outside = max(abs(p) - halfSize, 0.0);
    return length(outside) - 0.06;
}

float scene(vec3 p)
{
    vec3 spun = p - vec3(0.0, 0.7, 0.0);
    spun.xz = turn(0.4 * time) * spun.xz;
    float body = blend(crate(spun, vec3(0.6, 0.35, 0.45)), distance(p, vec3(0.5, 1.3, -0.1)) - 0.45, 0.25);
    vec2 cell = mod(p.xz, 4.0) - 2.0;
    float posts = max(length(cell) - 0.18, p.y - 1.6);
    float ground = p.y + 0.04 * sin(2.5 * p.x) * sin(2.0 * p.z);
    return min(min(body, posts), ground);
}

vec3 normalAt(vec3 p)
{
    const vec2 h = vec2(0.002, 0.0);
    return normalize(vec3(scene(p + h.xyy), scene(p + h.yxy), scene(p + h.yyx)) - scene(p));
}

float sunlight(vec3 p)
{
    float light = 1.0, t = 0.05;
    for (int i = 0; i < 16; i++) {
        float d = scene(p + t * SUN);
        light = min(light, 6.0 * d / t);
        t += clamp(d, 0.04, 0.4);
    }
    return clamp(light, 0.0, 1.0);
}

void main()
{
    vec2 uv = (gl_FragCoord.xy - 0.5 * resolution) / resolution.y;
    vec3 eye = vec3(3.2 * sin(0.3 * time), 1.9, -3.2 * cos(0.3 * time));
    vec3 forward = normalize(vec3(0.0, 0.7, 0.0) - eye);
    vec3 right = normalize(cross(vec3(0.0, 1.0, 0.0), forward));
    vec3 ray = mat3(right, cross(right, forward), forward) * normalize(vec3(uv, 1.1));

    float t = 0.0;
    for (int i = 0; i < STEPS && t < FAR; i++) {
        float d = scene(eye + t * ray);
        if (d < 0.001 * t)
            break;
        t += d;
    }

    vec3 sky = mix(vec3(0.75, 0.8, 0.85), vec3(0.25, 0.45, 0.8), max(ray.y, 0.0));
    vec3 colour = sky;
    if (t < FAR) {
        vec3 p = eye + t * ray, n = normalAt(p);
        float diffuse = max(dot(n, SUN), 0.0) * sunlight(p);
        float gloss = pow(max(dot(reflect(ray, n), SUN), 0.0), 24.0);
        colour = vec3(0.7, 0.5, 0.35) * (0.15 + diffuse) + gloss * diffuse;
        colour = mix(sky, colour, exp(-0.006 * t * t));
    }
    pixels[int(gl_FragCoord.y) * int(resolution.x) + int(gl_FragCoord.x)] = vec4(pow(colour, vec3(1.0 / 2.2)), 1.0);
}
