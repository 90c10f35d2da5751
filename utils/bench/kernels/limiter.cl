// A ball between two walls, whose speed is limited: clamp and fmin in a loop.
// run: float 8192
kernel void limiter(global float *out, global const float *in)
{
    size_t i = get_global_id(0);
    float place = in[i], speed = 0.0f, nearest = 1.0f;
    for (int t = 0; t < 64; t++) {
        speed = clamp(speed + 0.1f * (in[i + t] - place), -0.05f, 0.05f);
        place = fmin(fmax(place + speed, 0.0f), in[t] + 0.5f);
        nearest = fmin(nearest, place);
    }
    out[i] = place + nearest;
}
