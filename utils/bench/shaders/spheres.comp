// run: float 32x32 groups
// Traces paths among matt, mirroring and glass spheres, under a panoramic sky.
#version 450

layout(local_size_x = 8, local_size_y = 8) in;

const int SPHERES = 9, BOUNCES = 5;
const float TAU = 6.2831853, NOTHING = 1e30;

layout(std430, binding = 0) writeonly buffer Picture { vec4 pixels[]; };
layout(std430, binding = 1) readonly buffer Scene { vec4 shapes[SPHERES]; vec4 tints[SPHERES]; };

uint seed;

float random()
{
    seed = seed * 1664525u + 1013904223u;
    return float(seed ^ seed >> 15) / 4294967296.0;
}

vec3 anyDirection()
{
    float z = 2.0 * random() - 1.0, angle = TAU * random();
    return vec3(sqrt(1.0 - z * z) * vec2(cos(angle), sin(angle)), z);
}

vec4 sphere(int i)
{
    return vec4(vec3(i % 3 - 1, i / 3 - 1, 3.0) + 0.3 * shapes[i].xyz - 0.15, 0.35 + 0.15 * shapes[i].w);
}

float hit(vec4 ball, vec3 origin, vec3 ray)
{
    vec3 toCentre = ball.xyz - origin;
    float along = dot(toCentre, ray), square = along * along - dot(toCentre, toCentre) + ball.w * ball.w;
    if (square < 0.0)
        return NOTHING;
    float halfChord = sqrt(square), t = along - halfChord > 0.001 ? along - halfChord : along + halfChord;
    return t > 0.001 ? t : NOTHING;
}

vec3 sky(vec3 ray)
{
    vec2 uv = vec2(atan(ray.x, ray.z), acos(clamp(ray.y, -1.0, 1.0))) / TAU;
    float checker = mod(floor(16.0 * uv.x) + floor(16.0 * uv.y), 2.0);
    return mix(vec3(0.4, 0.6, 1.0), vec3(1.0, 0.9, 0.7), 2.0 * uv.y) * (0.7 + 0.3 * checker);
}

void main()
{
    uvec2 size = gl_NumWorkGroups.xy * gl_WorkGroupSize.xy;
    uint index = gl_GlobalInvocationID.y * size.x + gl_GlobalInvocationID.x;
    seed = index * 2654435761u;
    vec2 uv = (vec2(gl_GlobalInvocationID.xy) + vec2(random(), random())) / vec2(size) - 0.5;
    vec3 origin = vec3(0.0), ray = normalize(vec3(uv, 1.0)), carried = vec3(1.0);

    for (int bounce = 0; bounce < BOUNCES; bounce++) {
        float nearest = NOTHING;
        int which = -1;
        for (int i = 0; i < SPHERES; i++) {
            float t = hit(sphere(i), origin, ray);
            if (t < nearest) {
                nearest = t;
                which = i;
            }
        }
        if (which < 0)
            break;
        origin += nearest * ray;
        vec3 outward = normalize(origin - sphere(which).xyz), n = faceforward(outward, ray, outward);
        vec3 bent = refract(ray, n, dot(ray, outward) < 0.0 ? 1.0 / 1.5 : 1.5);
        if (which % 3 == 0)
            ray = normalize(n + 0.999 * anyDirection());
        else
            ray = which % 3 == 1 || bent == vec3(0.0) ? reflect(ray, n) : bent;
        carried *= 0.5 + 0.5 * tints[which].rgb;
    }
    pixels[index] = vec4(carried * sky(ray), 1.0);
}
