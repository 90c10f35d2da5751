// Finds where a value may have come from, once an optimiser has inlined every call and unrolled every loop.
#include "passes/hiding/hiding.h"
#include "spirv/flow.h"
#include "spirv/names.h"

// A floating-point builtin is right whatever the sign of a zero that it converts back.
static enum flow_role judge_integer(void *data, const struct function *function, const uint32_t *inst)
{
    const struct editor *e = data;
    uint32_t opcode = opcode_of(inst);
    if (opcode != SpvOpConvertFToS && opcode != SpvOpConvertFToU)
        return opcode == SpvOpFunctionCall ? FLOW_ENTERS : FLOW_PASSES;
    bool is_inner = function && is_library_code(module_name(e->c, e->m, function->id)) &&
                    shape_of(e, function->start[1]).kind == KIND_FLOAT;
    return is_inner ? FLOW_STOPS : FLOW_STARTS;
}

struct id_map find_converted_integers(const struct editor *e)
{
    return follow_values(e->c, e->m, KIND_INT, judge_integer, (void *)e);
}

bool is_real(const struct hiding *h, uint32_t id)
{
    struct shape s = module_shape(h->m, module_type_of(h->m, id));
    return is_of_kind(s, KIND_FLOAT) && opcode_of(module_definition(h->m, id)) != SpvOpFunction &&
           (s.bits > 16 || !h->m->is_shader || module_has_capability(h->m, SpvCapabilityFloat16));
}

bool starts_from_literal(const struct hiding *h, const uint32_t *inst)
{
    if (opcode_of(inst) == SpvOpStore)
        return id_map_get(&h->stores, inst[1]) > 1 && is_real(h, inst[2]) && module_is_global(h->m, inst[2]);
    bool has_literal = false;
    bool has_other = false;
    for (uint32_t at = 3; opcode_of(inst) == SpvOpPhi && at + 1 < length_of(inst); at += 2)
        *(module_is_global(h->m, inst[at]) ? &has_literal : &has_other) = true;
    return has_literal && has_other && is_real(h, inst[2]);
}

static bool is_vector_load(const struct module *m, const uint32_t *inst)
{
    return module_is_opencl_call(m, inst) && inst[4] == OpenCLstd_Vloadn;
}

static enum flow_role judge_constant(void *data, const struct function *function, const uint32_t *inst)
{
    const struct hiding *h = data;
    uint32_t opcode = opcode_of(inst);
    if (opcode == SpvOpStore)
        return starts_from_literal(h, inst) ? FLOW_STOPS : FLOW_PASSES;
    if (starts_from_literal(h, inst))
        return FLOW_PASSES_LOCALS;
    if (opcode == SpvOpFunctionCall)
        return is_hiding_call(h->e->c, h->m, inst) ? FLOW_STOPS : FLOW_ENTERS;
    if (opcode == SpvOpBitcast && module_shape(h->m, module_type_of(h->m, inst[3])).kind == KIND_FLOAT &&
        module_shape(h->m, inst[1]).kind == KIND_FLOAT)
        return FLOW_PASSES;
    if (opcode == SpvOpExtInst && (!module_set_grammar(h->m, inst) || is_fma(h->m, inst) || length_of(inst) < 6))
        return FLOW_STOPS;
    // Such as PackDouble2x32 and UnpackHalf2x16.
    if (opcode == SpvOpExtInst)
        return module_shape(h->m, module_type_of(h->m, inst[5])).kind == KIND_INT && !is_vector_load(h->m, inst)
                   ? FLOW_STARTS
                   : FLOW_PASSES;
    if (opcode == SpvOpVariable || opcode == SpvOpFNegate || opcode == SpvOpFConvert || opcode == SpvOpQuantizeToF16 ||
        only_moves_bits(opcode))
        return FLOW_PASSES;
    bool is_from_integer = opcode == SpvOpConvertSToF || opcode == SpvOpConvertUToF || opcode == SpvOpBitcast;
    return (!function && opcode != SpvOpUndef) || is_from_integer ? FLOW_STARTS : FLOW_STOPS;
}

bool is_fma(const struct module *m, const uint32_t *inst)
{
    return (module_is_glsl_call(m, inst) && inst[4] == GLSLstd450Fma) ||
           (module_is_opencl_call(m, inst) && inst[4] == OpenCLstd_Fma);
}

void find_constants(struct hiding *h)
{
    FOR_INSTRUCTIONS (inst, h->m->section_end[SECTION_GLOBALS], h->m->end)
        if (opcode_of(inst) == SpvOpStore)
            id_map_set(h->e->c, &h->stores, inst[1], id_map_get(&h->stores, inst[1]) + 1);
    h->constants = follow_values(h->e->c, h->m, KIND_FLOAT, judge_constant, h);
}

static enum flow_role judge_varying(void *data, const struct function *function, const uint32_t *inst)
{
    const struct editor *e = data;
    uint32_t opcode = opcode_of(inst);
    const uint32_t *builtin = function ? NULL : module_decoration(e->m, inst[2], SpvDecorationBuiltIn);
    if (builtin)
        return builtin[3] == SpvBuiltInLocalInvocationId || builtin[3] == SpvBuiltInGlobalInvocationId ||
                       builtin[3] == SpvBuiltInLocalInvocationIndex || builtin[3] == SpvBuiltInGlobalLinearId ||
                       builtin[3] == SpvBuiltInSubgroupId || builtin[3] == SpvBuiltInSubgroupLocalInvocationId
                   ? FLOW_STARTS
                   : FLOW_STOPS;
    if (opcode >= SpvOpAtomicLoad && opcode <= SpvOpAtomicXor)
        return FLOW_STARTS;
    return opcode == SpvOpFunctionCall && !is_reserved(module_name(e->c, e->m, inst[3])) ? FLOW_ENTERS : FLOW_PASSES;
}

struct id_map find_varying(const struct editor *e)
{
    return follow_values(e->c, e->m, KIND_OTHER, judge_varying, (void *)e);
}
