// compile: -g
kernel void k(global float *p)
{
    *p = exp(*p);
}
