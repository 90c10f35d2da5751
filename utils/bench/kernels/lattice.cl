// The collision of a lattice Boltzmann fluid, with explicit fma and populations stored as half.
// run: float 65536
constant float cx[9] = {0, 1, 0, -1, 0, 1, -1, -1, 1}, cy[9] = {0, 0, 1, 0, -1, 1, 1, -1, -1};
constant float weight[9] = {4.0f / 9,  1.0f / 9,  1.0f / 9,  1.0f / 9, 1.0f / 9,
                            1.0f / 36, 1.0f / 36, 1.0f / 36, 1.0f / 36};

kernel void lattice(global half *out, global const float *in)
{
    size_t cell = get_global_id(0), n = get_global_size(0);
    float f[9], density = 0.0f, ux = 0.0f, uy = 0.0f;
#pragma unroll
    for (int k = 0; k < 9; k++) {
        f[k] = weight[k] * fma(0.1f, in[k * n + cell], 0.95f);
        density += f[k];
        ux = fma(cx[k], f[k], ux);
        uy = fma(cy[k], f[k], uy);
    }
    ux = clamp(ux / density, -0.57f, 0.57f);
    uy = clamp(uy / density, -0.57f, 0.57f);
    float base = fma(-1.5f, fma(ux, ux, uy * uy), 1.0f);
#pragma unroll
    for (int k = 0; k < 9; k++) {
        float u = 3.0f * fma(cx[k], ux, cy[k] * uy);
        float equilibrium = weight[k] * density * fma(fma(0.5f, u, 1.0f), u, base);
        vstore_half_rte(fma(1.7f, equilibrium - f[k], f[k]), k * n + cell, out);
    }
}
