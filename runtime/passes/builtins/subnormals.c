#include "passes/builtins/subnormals.h"

#include "env/glsl.h"
#include "passes/builtins/controls.h"
#include "spirv/flow.h"

bool is_shader_operation(uint32_t builtin)
{
    static const uint32_t builtins[] = {OpenCLstd_Fma,   OpenCLstd_Floor, OpenCLstd_Ceil,
                                        OpenCLstd_Trunc, OpenCLstd_Rint,  OpenCLstd_Fmin,
                                        OpenCLstd_Fmax,  OpenCLstd_Step,  OpenCLstd_Sign};
    for (size_t i = 0; i < COUNT_OF(builtins); i++)
        if (builtins[i] == builtin)
            return true;
    return false;
}

bool is_operation(uint32_t opcode)
{
    const struct builtin_row *row = core_builtin(opcode);
    return row && opcode != SpvOpFNegate && (row->is_operator || is_conversion(opcode));
}

bool flushes_in(const struct linker *l, uint32_t function)
{
    return l->flushes && !(id_map_get(&l->controls, function) & KEEPS_SUBNORMALS);
}

static bool is_never_subnormal(uint32_t builtin)
{
    return builtin == OpenCLstd_Sqrt || builtin == OpenCLstd_Rsqrt || builtin == OpenCLstd_Cos ||
           builtin == OpenCLstd_Log || builtin == OpenCLstd_Log2;
}

// A kernel's builtins whose result is one of their operands.
static bool is_choice(uint32_t builtin)
{
    return builtin == OpenCLstd_Fmin || builtin == OpenCLstd_Fmax || builtin == OpenCLstd_FClamp;
}

static enum flow_role judge_extended(const struct linker *l, const uint32_t *inst, bool flushes)
{
    bool is_glsl = module_is_glsl_call(l->user, inst);
    const struct glsl_row *row = is_glsl ? glsl_row(inst[4]) : NULL;
    if (module_is_opencl_call(l->user, inst))
        return is_choice(inst[4]) || inst[4] == OpenCLstd_Fabs ? FLOW_PASSES : FLOW_STARTS;
    if (!row)
        return is_glsl || module_shape(l->user, inst[1]).kind != KIND_VOID ? FLOW_STARTS : FLOW_STOPS;
    if (row->builtin == OpenCLstd_Fabs)
        return FLOW_PASSES;
    return is_never_subnormal(row->builtin) || (flushes && is_shader_operation(row->builtin)) ? FLOW_STOPS
                                                                                              : FLOW_STARTS;
}

static enum flow_role judge_call(struct linker *l, const uint32_t *inst)
{
    const struct function *callee = module_function(l->user, inst[3]);
    const char *name = module_name(l->c, l->user, inst[3]);
    if (is_hiding_call(l->c, l->user, inst))
        return FLOW_PASSES;
    return callee && callee->has_body && !is_library_code(name) ? FLOW_ENTERS : FLOW_STARTS;
}

// Which floats may be subnormal: those from memory that others write, from functions, and from integers' bits.
static enum flow_role judge(void *data, const struct function *function, const uint32_t *inst)
{
    struct linker *l = data;
    uint32_t opcode = opcode_of(inst);
    bool flushes = function && flushes_in(l, function->id);
    switch (opcode) {
    case SpvOpConstant:
        return length_of(inst) == 4 && inst[3] << 1 && !(inst[3] & 0x7f800000) ? FLOW_STARTS : FLOW_STOPS;
    case SpvOpConstantNull:
    case SpvOpUndef:
        return FLOW_STOPS;
    case SpvOpVariable:
        return inst[3] == SpvStorageClassFunction || inst[3] == SpvStorageClassPrivate ? FLOW_PASSES : FLOW_STARTS;
    case SpvOpFunctionParameter:
        return l->user->is_shader && !module_has_capability(l->user, SpvCapabilityLinkage) ? FLOW_STOPS : FLOW_STARTS;
    case SpvOpFunctionCall:
        return judge_call(l, inst);
    case SpvOpExtInst:
        return judge_extended(l, inst, flushes);
    default:
        return only_moves_bits(opcode) || opcode == SpvOpFNegate ? FLOW_PASSES
               : flushes && is_operation(opcode)                 ? FLOW_STOPS
                                                                 : FLOW_STARTS;
    }
}

bool may_be_subnormal(struct linker *l, uint32_t id)
{
    if (!l->knows_subnormals)
        l->subnormals = follow_values(l->c, l->user, KIND_FLOAT, judge, l);
    l->knows_subnormals = true;
    return is_float(l, type_of(l->e, id)) && (!module_definition(l->user, id) || id_map_get(&l->subnormals, id));
}

bool chooses_among_normals(struct linker *l, const uint32_t *inst, struct modifiers modifiers)
{
    bool chooses = !modifiers.in_library && !l->user->is_shader && flushes_in(l, modifiers.function) &&
                   opcode_of(inst) == SpvOpExtInst && is_choice(inst[4]) && is_float(l, inst[1]);
    for (uint32_t at = 5; chooses && at < length_of(inst); at++)
        chooses = !may_be_subnormal(l, inst[at]);
    return chooses;
}

// Whether an operand is a literal, hidden or not, whose size is at least 2^exponent.
static bool is_at_least(struct linker *l, uint32_t id, int exponent)
{
    const uint32_t *inst = unhidden_definition(l->c, l->user, id);
    uint32_t bits = 0;
    return inst && float_literal(l->e, result_of(inst), &bits) && (int)(bits >> 23 & 0xff) - 127 >= exponent;
}

static bool is_square(const struct linker *l, uint32_t id)
{
    const uint32_t *inst = module_definition(l->user, id);
    inst = inst && opcode_of(inst) == SpvOpCompositeExtract ? module_definition(l->user, inst[3]) : inst;
    return inst && opcode_of(inst) == SpvOpFMul && is_same_value(l->user, inst[3], inst[4]);
}

// As a formula writes the sum for a length.
static bool adds_squares(const struct linker *l, const uint32_t *inst)
{
    for (int terms = 1; terms < 4 && inst && opcode_of(inst) == SpvOpFAdd && is_square(l, inst[4]); terms++) {
        if (is_square(l, inst[3]))
            return true;
        inst = module_definition(l->user, inst[3]);
    }
    return false;
}

enum shortcut find_shortcut(struct linker *l, const uint32_t *inst)
{
    uint32_t opcode = opcode_of(inst);
    if (opcode == SpvOpFAdd || opcode == SpvOpFSub)
        return is_at_least(l, inst[3], -100) || is_at_least(l, inst[4], -100) ? ABSORBS
               : adds_squares(l, inst)                                        ? GROWS
                                                                              : NO_SHORTCUT;
    if (opcode != SpvOpFMul)
        return NO_SHORTCUT;
    return is_same_value(l->user, inst[3], inst[4])                   ? SQUARES
           : is_at_least(l, inst[3], 0) || is_at_least(l, inst[4], 0) ? GROWS
                                                                      : NO_SHORTCUT;
}
