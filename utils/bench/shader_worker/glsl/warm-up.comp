// run: float 1 groups
// The driver loads its compiler, and the layer its library, before anything is timed.
#version 450

layout(std430, binding = 0) buffer Output { float result; };

void main()
{
    result = exp(result);
}
