// options: -I .
// in: float 1e10 1
// expect: float 1
#define HEADER "include/outer.h"
#include HEADER
kernel void k(global float *o, global float *a)
{
    *o = blend(a);
}
