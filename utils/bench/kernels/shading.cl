// Blinn and Phong's lighting from three lamps, with fog and gamma.
// run: float 32768
constant float4 lamps[3] = {{4.0f, 3.0f, 2.0f, 9.0f}, {-3.0f, 5.0f, 1.0f, 7.0f}, {0.5f, -2.0f, 6.0f, 12.0f}};

kernel void shading(global float4 *pixels, global const float4 *surface)
{
    size_t i = get_global_id(0);
    float3 position = surface[3 * i].xyz, albedo = surface[3 * i + 2].xyz, colour = 0.05f * albedo;
    float3 normal = normalize(surface[3 * i + 1].xyz - 0.5f), eye = (float3)(0.0f, 0.0f, 5.0f) - position;
    float3 view = normalize(eye);
    for (int k = 0; k < 3; k++) {
        float3 to_lamp = lamps[k].xyz - position;
        float range = length(to_lamp);
        float3 light = to_lamp / range;
        float diffuse = fmax(dot(normal, light), 0.0f);
        float specular = pow(fmax(dot(normal, normalize(light + view)), 0.01f), 16.0f);
        colour += (albedo * diffuse + specular) * (lamps[k].w / (range * range));
    }
    colour = mix(colour, (float3)(0.6f, 0.7f, 0.8f), smoothstep(4.0f, 8.0f, length(eye)));
    pixels[i] = (float4)(sqrt(clamp(colour, 0.0f, 1.0f)), 1.0f);
}
