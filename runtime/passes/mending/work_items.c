// OpenCL C gives a work-item query a result for any dimension, and the translator indexes a vector of three by it.
#include "passes/mending/mending.h"
#include "spirv/code.h"

enum { DIMENSIONS = 3 };

// Whether the value is loaded from a builtin variable. Beyond the dimensions, a size is 1 and all else 0.
static bool is_query(const struct module *m, uint32_t vector, uint32_t *beyond)
{
    const uint32_t *load = module_definition(m, vector);
    const uint32_t *builtin = opcode_of(load) == SpvOpLoad ? module_decoration(m, load[3], SpvDecorationBuiltIn) : NULL;
    if (!builtin || module_shape(m, load[1]).lanes != DIMENSIONS)
        return false;
    *beyond = builtin[3] == SpvBuiltInGlobalSize || builtin[3] == SpvBuiltInWorkgroupSize ||
              builtin[3] == SpvBuiltInEnqueuedWorkgroupSize || builtin[3] == SpvBuiltInNumWorkgroups;
    return true;
}

static void bound_query(struct editor *e, const uint32_t *inst, uint32_t beyond)
{
    struct code f = {.e = e};
    uint32_t otherwise = int_constant(e, inst[1], beyond);
    if (opcode_of(inst) == SpvOpCompositeExtract) {
        PUT(&f, SpvOpCopyObject, inst[1], inst[2], otherwise);
    } else {
        uint32_t type = type_of(e, inst[4]);
        uint32_t is_within =
            EMIT(&f, SpvOpULessThan, scalar_type(e, KIND_BOOL, 0), inst[4], int_constant(e, type, DIMENSIONS));
        uint32_t index = EMIT(&f, SpvOpSelect, type, is_within, inst[4], int_constant(e, type, 0));
        uint32_t value = EMIT(&f, SpvOpVectorExtractDynamic, inst[1], inst[3], index);
        PUT(&f, SpvOpSelect, inst[1], inst[2], is_within, value, otherwise);
    }
    replace_instructions(e, inst, inst + length_of(inst), f.words);
}

void bound_dimensions(struct editor *e)
{
    FOR_INSTRUCTIONS (inst, e->m->section_end[SECTION_GLOBALS], e->m->end) {
        uint32_t dimension = 0;
        uint32_t beyond = 0;
        if (opcode_of(inst) == SpvOpCompositeExtract && length_of(inst) == 5)
            dimension = inst[4];
        else if (opcode_of(inst) != SpvOpVectorExtractDynamic)
            continue;
        else if (!constant_value(e, inst[4], &dimension))
            dimension = DIMENSIONS;
        if (dimension >= DIMENSIONS && is_query(e->m, inst[3], &beyond))
            bound_query(e, inst, beyond);
    }
}
