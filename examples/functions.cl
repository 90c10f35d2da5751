// An ordinary kernel. `clcspv compile` turns it into a SPIR-V module that holds the six builtins it calls.
kernel void functions(global const float *input, global float *output)
{
    size_t i = get_global_id(0);
    size_t count = get_global_size(0);
    float x = input[i];
    output[i] = exp(x);
    output[count + i] = log10(x);
    output[2 * count + i] = tan(x);
    output[3 * count + i] = pow(x, 7.3f);
    output[4 * count + i] = erfc(x);
    output[5 * count + i] = tgamma(x);
}
