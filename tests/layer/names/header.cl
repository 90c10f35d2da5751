// options: -I include
// in: float 1e10 1
// expect: float 1
#include <outer.h>
kernel void k(global float *o, global float *a)
{
    *o = blend(a);
}
