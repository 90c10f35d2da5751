// One step of the heat equation, by a nine-point stencil.
// run: float 512x256
#define W 514

kernel void stencil(global float *next, global const float *u)
{
    int at = (get_global_id(1) + 1) * W + get_global_id(0) + 1;
    float sides = 0.2f * u[at - 1] + 0.2f * u[at + 1] + 0.2f * u[at - W] + 0.2f * u[at + W];
    float corners = 0.05f * (u[at - W - 1] + u[at - W + 1] + u[at + W - 1] + u[at + W + 1]);
    next[at] = u[at] + 0.25f * (sides + corners - u[at]);
}
