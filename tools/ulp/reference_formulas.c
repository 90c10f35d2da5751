// OpenCL's formulas, with each step rounded. Double has over twice the digits of float and half, so a step that is
// worked out in double and then rounded to one of those is correctly rounded.
#include "ulp/exact.h"

#include <string.h>

static double step(struct exact *e, double value)
{
    uint64_t bits = from_double(e->type, value);
    for (int i = 0; magnitude(e->type, bits) - 1 < smallest_normal(e->type) - 1 && i < MAX_OUTPUTS; i++)
        e->notes[i] = MEETS_SUBNORMAL;
    return to_double(e->type, bits);
}

static void formula_mix(struct exact *e)
{
    double span = step(e, arg(e, 1) - arg(e, 0));
    set(e->y[0], step(e, arg(e, 0) + step(e, span * arg(e, 2))));
}

static void formula_smoothstep(struct exact *e)
{
    double ratio = step(e, step(e, arg(e, 2) - arg(e, 0)) / step(e, arg(e, 1) - arg(e, 0)));
    double t = ratio > 1 ? 1 : ratio > 0 ? ratio : 0;
    set(e->y[0], step(e, step(e, t * t) * step(e, 3 - 2 * t)));
}

static void formula_cross(struct exact *e)
{
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3;
        int k = (i + 2) % 3;
        set(e->y[i], step(e, step(e, arg(e, j) * arg(e, e->width + k)) - step(e, arg(e, e->width + j) * arg(e, k))));
    }
    set(e->y[3], 0);
}

const struct reference *find_formula(const struct builtin *builtin)
{
    static const struct reference formulas[] = {
        {"mix", .general = formula_mix},
        {"smoothstep", .general = formula_smoothstep},
        {"cross", .general = formula_cross},
    };
    for (size_t i = 0; i < COUNT_OF(formulas); i++)
        if (!strcmp(formulas[i].name, builtin->name))
            return &formulas[i];
    die("%s has no formula in tools/ulp/reference_formulas.c", builtin->name);
}
