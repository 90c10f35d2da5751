// run: float 512 groups
// A perceptron of 16, 16, 16 and 4 units, with tanh, SiLU and a softmax; one sample to an invocation.
#version 450

layout(local_size_x = 64) in;

const int BLOCKS = 4; // of four units

struct Layer {
    mat4 weights[BLOCKS][BLOCKS];
    vec4 bias[BLOCKS];
};

layout(std430, binding = 0) writeonly buffer Classes { vec4 probabilities[]; };
layout(std430, binding = 1) readonly buffer Model { Layer layers[3]; vec4 features[]; };

// The stored weights lie between 0 and 1, so each is centred first.
vec4 units(int layer, int block, vec4 x[BLOCKS])
{
    vec4 sum = layers[layer].bias[block] - 0.5;
    for (int i = 0; i < BLOCKS; i++)
        sum += (layers[layer].weights[block][i] - 0.5) * x[i];
    return sum;
}

vec4 silu(vec4 x)
{
    return x / (1.0 + exp(-x));
}

vec4 softmax(vec4 x)
{
    vec4 e = exp(x - max(max(x.x, x.y), max(x.z, x.w)));
    return e / (e.x + e.y + e.z + e.w);
}

void main()
{
    uint index = gl_GlobalInvocationID.x;
    vec4 x[BLOCKS], y[BLOCKS];
    for (int i = 0; i < BLOCKS; i++)
        x[i] = 4.0 * features[index * BLOCKS + i] - 2.0;
    for (int i = 0; i < BLOCKS; i++)
        y[i] = tanh(units(0, i, x));
    for (int i = 0; i < BLOCKS; i++)
        x[i] = silu(units(1, i, y));
    probabilities[index] = softmax(units(2, 0, x));
}
