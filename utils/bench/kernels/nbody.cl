// The pull of every body on every other.
// run: float 1024
kernel void nbody(global float4 *acceleration, global const float4 *bodies)
{
    int count = get_global_size(0);
    float3 own = bodies[get_global_id(0)].xyz, sum = 0.0f;
    for (int j = 0; j < count; j++) {
        float3 r = bodies[j].xyz - own;
        float inverse = rsqrt(dot(r, r) + 1e-4f);
        sum += r * (bodies[j].w * inverse * inverse * inverse);
    }
    acceleration[get_global_id(0)] = (float4)(sum, 0.0f);
}
