// GCN takes a number apart in two instructions, subnormal or not.
#include "targets/gpu/steps.h"

__attribute__((overloadable)) real frexp(real x, private int *e);

PRIMITIVE unpacked normalised(real x)
{
    int e;
    real m = frexp(fabs(x), &e);
    return (unpacked){m, e};
}
