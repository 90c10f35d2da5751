// Questions about a module that has been read.
#include "spirv/module.h"

#include <stdio.h>

const uint32_t indexed_decorations[INDEXED_DECORATIONS] = {
    SpvDecorationLinkageAttributes, SpvDecorationBuiltIn,
    SpvDecorationFPRoundingMode,    SpvDecorationSaturatedConversion,
    SpvDecorationFPFastMathMode,    SpvDecorationNoContraction,
    SpvDecorationAlignment,         SpvDecorationConstant,
    SpvDecorationCPacked,           SpvDecorationVolatile,
    SpvDecorationFuncParamAttr,     SpvDecorationRelaxedPrecision,
};

void module_fail(struct context *c, const struct module *m, const uint32_t *inst, const char *format, ...)
{
    char prefix[48];
    snprintf(prefix, sizeof prefix, "%sword %td: ", m->fault == CLCSPV_BAD_LIBRARY ? "builtin library: " : "",
             inst - m->words);
    va_list arguments;
    va_start(arguments, format);
    log_add_list(c->log, prefix, format, arguments);
    va_end(arguments);
    unwind(c, m->fault);
}

static const uint32_t *look_up(const struct module *m, const struct id_map *map, uint32_t id)
{
    uint32_t offset = id_map_get(map, id);
    return offset ? m->words + offset : NULL;
}

uint32_t module_type_of(const struct module *m, uint32_t id)
{
    const uint32_t *inst = module_definition(m, id);
    return inst && inst[1] != id ? inst[1] : 0;
}

const struct function *module_function(const struct module *m, uint32_t id)
{
    uint32_t number = id_map_get(&m->function_numbers, id);
    return number ? &m->functions.items[number - 1] : NULL;
}

const char *module_name(struct context *c, const struct module *m, uint32_t id)
{
    const uint32_t *inst = look_up(m, &m->names, id);
    return inst ? string_at(c, inst, 2) : NULL;
}

const uint32_t *module_decoration(const struct module *m, uint32_t id, uint32_t decoration)
{
    for (size_t i = 0; i < INDEXED_DECORATIONS; i++)
        if (indexed_decorations[i] == decoration)
            return look_up(m, &m->decorations[i], id);
    return NULL;
}

const char *module_linkage_name(struct context *c, const struct module *m, uint32_t id, uint32_t linkage)
{
    const uint32_t *inst = module_decoration(m, id, SpvDecorationLinkageAttributes);
    return inst && inst[length_of(inst) - 1] == linkage ? string_at(c, inst, 3) : NULL;
}

bool module_has_capability(const struct module *m, uint32_t capability)
{
    return id_map_get(&m->capabilities, capability + 1);
}

bool module_is_opencl_call(const struct module *m, const uint32_t *inst)
{
    return opcode_of(inst) == SpvOpExtInst && id_map_get(&m->opencl_sets, inst[3]);
}

bool module_is_glsl_call(const struct module *m, const uint32_t *inst)
{
    return opcode_of(inst) == SpvOpExtInst && id_map_get(&m->glsl_sets, inst[3]);
}

const struct grammar *module_set_grammar(const struct module *m, const uint32_t *inst)
{
    return module_is_opencl_call(m, inst) ? &opencl_grammar : module_is_glsl_call(m, inst) ? &glsl_grammar : NULL;
}

bool module_hides_ids(const struct module *m, const uint32_t *inst)
{
    if (opcode_of(inst) == SpvOpExtInst)
        return !module_set_grammar(m, inst) || !grammar_find(module_set_grammar(m, inst), inst[4]);
    return !grammar_find(&core_grammar, opcode_of(inst)) ||
           (opcode_of(inst) == SpvOpSpecConstantOp && !grammar_find(&core_grammar, inst[3]));
}

void mark_reached_functions(struct context *c, const struct module *m, uint32_t root, struct id_map *marks,
                            uint32_t mark, uint32_t stop)
{
    struct words pending = {0};
    words_add(c, &pending, &root, 1);
    while (pending.count) {
        const struct function *f = module_function(m, pending.items[--pending.count]);
        if (!f || id_map_get(marks, f->id) & stop)
            continue;
        id_map_set(c, marks, f->id, id_map_get(marks, f->id) | mark);
        FOR_INSTRUCTIONS (inst, f->start, f->end)
            if (opcode_of(inst) == SpvOpFunctionCall)
                words_add(c, &pending, inst + 3, 1);
    }
}
