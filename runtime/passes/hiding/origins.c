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

static enum flow_role judge_constant(void *data, const struct function *function, const uint32_t *inst)
{
    uint32_t opcode = opcode_of(inst);
    if (opcode == SpvOpFunctionCall)
        return FLOW_ENTERS;
    if (opcode == SpvOpExtInst && (!module_set_grammar(data, inst) || is_fma(data, inst) || length_of(inst) < 6))
        return FLOW_STOPS;
    // Such as PackDouble2x32 and UnpackHalf2x16.
    if (opcode == SpvOpExtInst)
        return module_shape(data, module_type_of(data, inst[5])).kind == KIND_INT ? FLOW_STARTS : FLOW_PASSES;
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

struct id_map find_constants(const struct editor *e)
{
    return follow_values(e->c, e->m, KIND_FLOAT, judge_constant, (void *)e->m);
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
