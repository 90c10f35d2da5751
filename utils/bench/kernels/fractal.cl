// The Mandelbrot set, with a smoothed escape time.
// run: float 192x128
kernel void fractal(global float *out, global const float *unused)
{
    int i = get_global_id(0), j = get_global_id(1);
    float cx = -2.1f + 3.0f * i / get_global_size(0), cy = -1.0f + 2.0f * j / get_global_size(1);
    float x = 0.0f, y = 0.0f;
    int n = 0;
    for (; n < 200 && x * x + y * y < 16.0f; n++) {
        float next = x * x - y * y + cx;
        y = 2.0f * x * y + cy;
        x = next;
    }
    out[j * get_global_size(0) + i] = n < 200 ? n + 1 - log2(log2(x * x + y * y)) : 0.0f;
}
