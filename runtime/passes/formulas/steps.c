// The single steps of a formula. They take long vectors too, which a later pass splits into their lanes.
#include "env/glsl.h"
#include "passes/formulas/formulas.h"
#include "spirv/long_vectors.h"

void require(const struct formula *g, bool condition)
{
    if (!condition)
        module_fail(g->f.e->c, g->f.e->m, g->inst, "%s has operands of the wrong types", g->name);
}

uint32_t require_alike(const struct formula *g, uint32_t count)
{
    const struct editor *e = g->f.e;
    uint32_t type = type_of(e, g->f.parameters[0]);
    require(g, g->count >= count && float_element(e, type) == g->element);
    for (uint32_t i = 1; i < count; i++)
        require(g, type_of(e, g->f.parameters[i]) == type);
    return type;
}

uint32_t float_element(const struct editor *e, uint32_t type)
{
    struct long_vector vector = long_vector_of(e, type);
    if (vector.element)
        type = vector.lanes ? vector.element : 0;
    return is_of_kind(shape_of(e, type), KIND_FLOAT) ? element_type(e, type) : 0;
}

// A scalar in each lane of `type`. In a short vector a constant stays one, so that later passes see its value.
static uint32_t spread(struct formula *g, uint32_t value, uint32_t type)
{
    struct editor *e = g->f.e;
    if (!is_scalar(shape_of(e, type_of(e, value))))
        return value;
    uint32_t lanes = long_vector_of(e, type).lanes;
    if (lanes) {
        uint32_t *copies = allocate(e->c, lanes, sizeof *copies);
        for (uint32_t i = 0; i < lanes; i++)
            copies[i] = value;
        return emit_as(&g->f, 0, SpvOpCompositeConstruct, type, copies, lanes);
    }
    const uint32_t *definition = definition_of(e, value);
    lanes = shape_of(e, type).lanes;
    return definition && opcode_of(definition) == SpvOpConstant ? splat_constant(e, value, lanes)
                                                                : emit_splat(&g->f, 0, value, lanes);
}

uint32_t operate(struct formula *g, uint32_t opcode, uint32_t a, uint32_t b)
{
    const struct editor *e = g->f.e;
    uint32_t type = type_of(e, is_scalar(shape_of(e, type_of(e, a))) ? b : a);
    a = spread(g, a, type);
    b = spread(g, b, type);
    return EMIT(&g->f, opcode, type_of(e, a), a, b);
}

uint32_t add_lanes(struct formula *g, uint32_t x)
{
    struct long_vector vector = long_vector_of(g->f.e, type_of(g->f.e, x));
    if (!vector.lanes)
        return emit_fold(&g->f, 0, SpvOpFAdd, x);
    uint32_t sum = EMIT(&g->f, SpvOpCompositeExtract, vector.element, x, 0);
    for (uint32_t i = 1; i < vector.lanes; i++)
        sum = operate(g, SpvOpFAdd, sum, EMIT(&g->f, SpvOpCompositeExtract, vector.element, x, i));
    return sum;
}

uint32_t select_whole(struct formula *g, uint32_t condition, uint32_t a, uint32_t b)
{
    struct editor *e = g->f.e;
    uint32_t type = type_of(e, b);
    struct long_vector vector = long_vector_of(e, type);
    a = spread(g, a, type);
    if (!vector.lanes)
        return EMIT(&g->f, SpvOpSelect, type, spread(g, condition, type), a, b);
    uint32_t *lanes = allocate(e->c, vector.lanes, sizeof *lanes);
    for (uint32_t i = 0; i < vector.lanes; i++) {
        uint32_t first = EMIT(&g->f, SpvOpCompositeExtract, vector.element, a, i);
        uint32_t second = EMIT(&g->f, SpvOpCompositeExtract, vector.element, b, i);
        lanes[i] = EMIT(&g->f, SpvOpSelect, vector.element, condition, first, second);
    }
    return emit_as(&g->f, 0, SpvOpCompositeConstruct, type, lanes, vector.lanes);
}

uint32_t apply(struct formula *g, uint32_t builtin, const uint32_t *operands, uint32_t count)
{
    struct editor *e = g->f.e;
    uint32_t type = type_of(e, *operands);
    uint32_t words[2 + MAX_ARGUMENTS] = {e->m->is_shader ? glsl_set(e) : opencl_set(e),
                                         e->m->is_shader ? glsl_for_builtin(builtin, shape_of(e, g->element))
                                                         : builtin};
    for (uint32_t i = 0; i < count; i++)
        words[2 + i] = spread(g, operands[i], type);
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
