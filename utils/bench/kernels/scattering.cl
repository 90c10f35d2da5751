// A scattering intensity in double: damped waves, summed over the scatterers.
// run: double 1024
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

kernel void scattering(global double *intensity, global const double *in)
{
    double q = 0.01 + 0.02 * get_global_id(0), sum = 0.0;
    for (int j = 0; j < 128; j++) {
        double x = q * (1.0 + 20.0 * in[2 * j]);
        sum += exp(-0.01 * q * q * in[2 * j + 1]) * (sin(x) - x * cos(x)) / (x * x * x);
    }
    intensity[get_global_id(0)] = sum * sum;
}
