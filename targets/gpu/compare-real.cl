// What a GPU's comparisons, minimum and maximum do in one instruction.
#include "words.h"

EXPORT real __clc_fmax_common(real x, real y)
{
    return fmax(x, y);
}

EXPORT real __clc_fmin_common(real x, real y)
{
    return fmin(x, y);
}

EXPORT real __clc_fclamp(real x, real low, real high)
{
    return fmin(fmax(x, low), high);
}

EXPORT bool __clc_OpIsNan(real x)
{
    return x != x;
}

EXPORT bool __clc_OpIsInf(real x)
{
    return fabs(x) == INFINITE;
}

EXPORT bool __clc_OpIsFinite(real x)
{
    return fabs(x) < INFINITE;
}
