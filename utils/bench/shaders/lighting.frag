// run: float 160x160 pixels
// Deferred lighting: eight point lights on a microfacet surface, from a G-buffer.
#version 450

struct Surface {
    vec4 albedoMetal;
    vec4 normalRoughness;
    vec4 depth;
};

struct Light {
    vec4 position;
    vec4 colour;
};

const int LIGHTS = 8;
const float PI = 3.14159265;

layout(std430, binding = 0) writeonly buffer Picture { vec4 pixels[]; };
layout(std430, binding = 1) readonly buffer Scene { Light lights[LIGHTS]; Surface surfaces[]; };
layout(std430, binding = 2) readonly buffer Frame { vec2 resolution; float time; };

float distribution(float nh, float alpha)
{
    float d = nh * nh * (alpha * alpha - 1.0) + 1.0;
    return alpha * alpha / (PI * d * d);
}

float masking(float cosine, float alpha)
{
    return cosine / mix(0.5 * alpha, 1.0, cosine);
}

vec3 fresnel(vec3 head, float cosine)
{
    return head + (1.0 - head) * pow(clamp(1.0 - cosine, 0.0, 1.0), 5.0);
}

void main()
{
    int index = int(gl_FragCoord.y) * int(resolution.x) + int(gl_FragCoord.x);
    Surface s = surfaces[index];
    vec2 ndc = 2.0 * gl_FragCoord.xy / resolution - 1.0;
    vec3 position = vec3(ndc * tan(radians(30.0)), -1.0) * mix(4.0, 6.0, s.depth.x);
    vec3 n = normalize(s.normalRoughness.xyz - vec3(0.5, 0.5, -0.3)), v = normalize(-position);
    vec3 albedo = pow(s.albedoMetal.rgb, vec3(2.2));
    float metal = step(0.7, s.albedoMetal.a), alpha = max(s.normalRoughness.w * s.normalRoughness.w, 0.03);
    vec3 head = mix(vec3(0.04), albedo, metal);
    float nv = max(dot(n, v), 0.001);

    vec3 colour = 0.02 * albedo;
    for (int i = 0; i < LIGHTS; i++) {
        vec3 toLight = 6.0 * lights[i].position.xyz - 3.0 - position;
        float range = length(toLight);
        vec3 l = toLight / range, h = normalize(l + v);
        float nl = max(dot(n, l), 0.0);
        vec3 f = fresnel(head, dot(h, v));
        vec3 specular = f * distribution(max(dot(n, h), 0.0), alpha) * masking(nl, alpha) * masking(nv, alpha) /
                        (4.0 * nl * nv + 0.0001);
        vec3 diffuse = (1.0 - f) * (1.0 - metal) * albedo / PI;
        colour += (diffuse + specular) * lights[i].colour.rgb * 40.0 * nl / (range * range);
    }
    pixels[index] = vec4(pow(colour / (colour + 1.0), vec3(1.0 / 2.2)), 1.0);
}
