// Where the specification lets a function either be derived from others or stay within 8192 ULP, that is the limit
// here. A derived tan may be anything where sin and cos may, so it is judged only where they are.
#include "ulp/relaxed.h"

#include <math.h>

bool has_relaxed_limit(const struct form *form)
{
    return form->type == FLOAT &&
           listed("exp,exp2,exp10,log,log2,log10,sin,cos,sincos,tan,pow,powr", form->builtin->name);
}

struct allowance relaxed_allowance(const struct builtin *builtin, double x, double y)
{
    static const struct allowance anything = {0, 0};
    static const struct allowance rough = {8192, 0};
    const char *name = builtin->name;
    if (!isfinite(x) || !isfinite(y))
        return anything;
    if (listed("exp,exp2", name))
        return (struct allowance){3 + floor(fabs(2 * x)), 0};
    if (listed("log,log2,log10", name))
        return x >= 0.5 && x <= 2 ? (struct allowance){0, 0x1p-21} : (struct allowance){3, 0};
    if (listed("sin,cos,sincos,tan", name) && fabs(x) > (float)M_PI)
        return anything;
    if (listed("sin,cos,sincos", name))
        return (struct allowance){0, 0x1p-11};
    if (listed("pow,powr", name) && ((x == 0 && y == 0) || (x < 0 && fabs(y) > 0x1p24)))
        return anything;
    return rough;
}
