#include "env/glsl.h"
#include "passes/formulas/formulas.h"

void require(const struct formula *g, bool condition)
{
    if (!condition)
        module_fail(g->f.e->c, g->f.e->m, g->inst, "%s has operands of the wrong types", g->name);
}

uint32_t require_alike(const struct formula *g, uint32_t count)
{
    const struct editor *e = g->f.e;
    uint32_t type = type_of(e, g->f.parameters[0]);
    require(g, g->count >= count && is_of_kind(shape_of(e, type), KIND_FLOAT) && element_type(e, type) == g->element);
    for (uint32_t i = 1; i < count; i++)
        require(g, type_of(e, g->f.parameters[i]) == type);
    return type;
}

static uint32_t lanes_of(const struct formula *g, uint32_t value)
{
    return shape_of(g->f.e, type_of(g->f.e, value)).lanes;
}

// A constant stays one, so that later passes see its value.
static uint32_t spread(struct formula *g, uint32_t value, uint32_t lanes)
{
    const uint32_t *definition = definition_of(g->f.e, value);
    return definition && opcode_of(definition) == SpvOpConstant ? splat_constant(g->f.e, value, lanes)
                                                                : emit_splat(&g->f, 0, value, lanes);
}

uint32_t operate(struct formula *g, uint32_t opcode, uint32_t a, uint32_t b)
{
    uint32_t lanes = lanes_of(g, a) > 1 ? lanes_of(g, a) : lanes_of(g, b);
    a = spread(g, a, lanes);
    b = spread(g, b, lanes);
    return EMIT(&g->f, opcode, type_of(g->f.e, a), a, b);
}

uint32_t apply(struct formula *g, uint32_t builtin, const uint32_t *operands, uint32_t count)
{
    struct editor *e = g->f.e;
    uint32_t type = type_of(e, *operands);
    uint32_t words[2 + MAX_ARGUMENTS] = {e->m->is_shader ? glsl_set(e) : opencl_set(e),
                                         e->m->is_shader ? glsl_for_builtin(builtin, shape_of(e, type)) : builtin};
    for (uint32_t i = 0; i < count; i++)
        words[2 + i] = spread(g, operands[i], lanes_of(g, *operands));
    return emit_as(&g->f, 0, SpvOpExtInst, type, words, 2 + count);
}

uint32_t number(const struct formula *g, double value)
{
    return float_constant(g->f.e, g->element, value);
}

uint32_t clamp(struct formula *g, uint32_t x, uint32_t low, uint32_t high)
{
    uint32_t raised = apply(g, OpenCLstd_Fmax, WORDS(x, low));
    return apply(g, OpenCLstd_Fmin, WORDS(raised, high));
}
