// The program's own float operations where subnormals are flushed. One that the device does so stays. Any other has
// each operand that may be subnormal flushed first, and becomes a call of a function that flushes its result.
#include "env/glsl.h"
#include "passes/builtins/controls.h"
#include "passes/builtins/lower.h"
#include "spirv/flow.h"

// In a shader these are operations too. OpenCL C has them as functions, which keep their subnormals.
static bool is_shader_operation(uint32_t builtin)
{
    static const uint32_t builtins[] = {OpenCLstd_Fma,   OpenCLstd_Floor, OpenCLstd_Ceil,
                                        OpenCLstd_Trunc, OpenCLstd_Rint,  OpenCLstd_Fmin,
                                        OpenCLstd_Fmax,  OpenCLstd_Step,  OpenCLstd_Sign};
    for (size_t i = 0; i < COUNT_OF(builtins); i++)
        if (builtins[i] == builtin)
            return true;
    return false;
}

static bool is_operation(uint32_t opcode)
{
    const struct builtin_row *row = core_builtin(opcode);
    return row && opcode != SpvOpFNegate && (row->is_operator || is_conversion(opcode));
}

static bool flushes_in(const struct linker *l, uint32_t function)
{
    return l->flushes && !(id_map_get(&l->controls, function) & KEEPS_SUBNORMALS);
}

static bool is_never_subnormal(uint32_t builtin)
{
    return builtin == OpenCLstd_Sqrt || builtin == OpenCLstd_Rsqrt || builtin == OpenCLstd_Cos ||
           builtin == OpenCLstd_Log || builtin == OpenCLstd_Log2;
}

static enum flow_role judge_extended(const struct linker *l, const uint32_t *inst, bool flushes)
{
    bool is_glsl = module_is_glsl_call(l->user, inst);
    const struct glsl_row *row = is_glsl ? glsl_row(inst[4]) : NULL;
    if (!row)
        return is_glsl || module_is_opencl_call(l->user, inst) || module_shape(l->user, inst[1]).kind != KIND_VOID
                   ? FLOW_STARTS
                   : FLOW_STOPS;
    if (row->builtin == OpenCLstd_Fabs)
        return FLOW_PASSES;
    return is_never_subnormal(row->builtin) || (flushes && is_shader_operation(row->builtin)) ? FLOW_STOPS
                                                                                              : FLOW_STARTS;
}

static enum flow_role judge_call(struct linker *l, const uint32_t *inst)
{
    const struct function *callee = module_function(l->user, inst[3]);
    const char *name = module_name(l->c, l->user, inst[3]);
    if (name && starts_with(name, HIDDEN_PREFIX))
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

static bool is_float(const struct linker *l, uint32_t type)
{
    struct shape s = shape_of(l->e, type);
    return is_of_kind(s, KIND_FLOAT) && s.bits == 32;
}

static bool may_be_subnormal(struct linker *l, uint32_t id)
{
    if (!l->knows_subnormals)
        l->subnormals = follow_values(l->c, l->user, KIND_FLOAT, judge, l);
    l->knows_subnormals = true;
    return is_float(l, type_of(l->e, id)) && id_map_get(&l->subnormals, id);
}

// A native list promises the wanted result, unless the check or the target says that the device keeps subnormals.
static bool device_flushes(struct linker *l, const struct request *r, struct modifiers modifiers)
{
    struct shape type = shape_of(l->e, r->types[0]);
    uint32_t builtin = request_row(r)->number;
    bool keeps = builtin_set_has(&l->options->exact, builtin, type) || library_assumes(l->library, "subnormals");
    return builtin_set_has(&l->options->flushing, builtin, type) || (!keeps && stays(l, r, modifiers));
}

// The device's own instruction, where a second link takes it for the library's and so leaves its operands alone.
static uint32_t wrap_instruction(struct linker *l, const struct request *r, struct modifiers modifiers)
{
    struct code f;
    begin_request(l, &f, r);
    if (is_conversion(r->opcode)) {
        const uint32_t inst[] = {first_word(r->opcode, 4), r->result_type, 0, f.parameters[0]};
        return end_helper(&f, emit_lowered(l, &f, inst, modifiers));
    }
    if (r->opcode != SpvOpExtInst)
        return end_helper(&f, emit_as(&f, 0, r->opcode, r->result_type, f.parameters, r->count));
    return end_helper(&f,
                      emit_as_glsl(l, &f, extended_instruction(l, r->number, r->result_type, f.parameters, r->count)));
}

// Zero for an operation whose result needs no flushing.
static uint32_t flushing_function(struct linker *l, const struct request *r, bool keeps)
{
    uint32_t function = 0;
    if (keeps)
        function = call_variant(l, r, "device_flushed_", "");
    const struct request product = {SpvOpFMul, 0, r->types[0], 2, .types = {r->types[0], r->types[0]}};
    if (!function && has_fused_fma(l) && device_flushes(l, &product, (struct modifiers){0}))
        function = call_variant(l, r, "device_fused_flushed_", "");
    if (!function && has_plain_double(l))
        function = call_variant(l, r, "device_widened_flushed_", "");
    return function ? function : call_variant(l, r, "flushed_", "");
}

static uint32_t function_for(struct linker *l, struct request r, struct modifiers modifiers)
{
    bool keeps = stays(l, &r, modifiers);
    bool is_exact = !is_contractible(r.opcode) && !is_conversion(r.opcode) && r.number != OpenCLstd_Fma;
    r.flushes = true;
    uint32_t function = key_map_get(&l->lowerings, &r, sizeof r);
    if (function)
        return function;
    if (is_exact && is_right_when_normal(l, request_row(&r)->number, shape_of(l->e, r.types[0])))
        keeps = true;
    function = is_conversion(r.opcode) || (is_exact && keeps) ? 0 : flushing_function(l, &r, keeps);
    if (!function && !keeps)
        function = make_function(l, &r);
    if (!function)
        function = wrap_instruction(l, &r, modifiers);
    key_map_set(l->c, &l->lowerings, &r, sizeof r, function);
    return function;
}

// Whether an operand is a literal, hidden or not, whose size is at least 2^exponent.
static bool is_at_least(struct linker *l, uint32_t id, int exponent)
{
    const uint32_t *inst = module_definition(l->user, id);
    const char *callee = inst && opcode_of(inst) == SpvOpFunctionCall ? module_name(l->c, l->user, inst[3]) : NULL;
    uint32_t bits = 0;
    id = callee && starts_with(callee, HIDDEN_PREFIX) && length_of(inst) == 5 ? inst[4] : id;
    return float_literal(l->e, id, &bits) && (int)(bits >> 23 & 0xff) - 127 >= exponent;
}

static bool is_square(const struct linker *l, uint32_t id)
{
    const uint32_t *inst = module_definition(l->user, id);
    inst = inst && opcode_of(inst) == SpvOpCompositeExtract ? module_definition(l->user, inst[3]) : inst;
    return inst && opcode_of(inst) == SpvOpFMul && inst[3] == inst[4];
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

// What an operator's operands show of its result. The device's instruction must be right wherever it meets no
// subnormal.
enum shortcut {
    NO_SHORTCUT,
    ABSORBS, // a sum with a literal from 2^-100 up is zero or normal, and loses a subnormal term in its rounding
    GROWS,   // a sum of squares, or a product with a literal from 1 up, is no smaller than a flushed operand
    SQUARES, // no square lies so near 2^-126 that devices round it differently, and that of a subnormal is 0
};

static enum shortcut find_shortcut(struct linker *l, const uint32_t *inst)
{
    uint32_t opcode = opcode_of(inst);
    if (opcode == SpvOpFAdd || opcode == SpvOpFSub)
        return is_at_least(l, inst[3], -100) || is_at_least(l, inst[4], -100) ? ABSORBS
               : adds_squares(l, inst)                                        ? GROWS
                                                                              : NO_SHORTCUT;
    if (opcode != SpvOpFMul)
        return NO_SHORTCUT;
    return inst[3] == inst[4]                                         ? SQUARES
           : is_at_least(l, inst[3], 0) || is_at_least(l, inst[4], 0) ? GROWS
                                                                      : NO_SHORTCUT;
}

static uint32_t plain_function(struct linker *l, const struct request *r, struct modifiers modifiers)
{
    const uint32_t key[] = {r->opcode, r->result_type};
    uint32_t function = key_map_get(&l->lowerings, key, sizeof key);
    function = function ? function : wrap_instruction(l, r, modifiers);
    key_map_set(l->c, &l->lowerings, key, sizeof key, function);
    return function;
}

enum flush_outcome emit_flushed(struct linker *l, struct code *f, const uint32_t *inst, struct modifiers modifiers)
{
    struct request r = {0};
    struct call call = {0};
    bool is_extended = opcode_of(inst) == SpvOpExtInst;
    if (modifiers.in_library || !flushes_in(l, modifiers.function) ||
        (is_extended ? !modifiers.is_glsl : !is_operation(opcode_of(inst))) ||
        !decode_instruction(l, inst, modifiers, &r, &call) || breaks_controls(l, &r, l->in_force))
        return FLUSH_IS_MOOT;
    // The root of a number that is not subnormal is an operation as well as a function.
    bool is_root = is_extended && r.number == OpenCLstd_Sqrt && !may_be_subnormal(l, call.arguments[0]);
    bool narrows = r.opcode == SpvOpFConvert && is_float(l, r.result_type) && shape_of(l->e, r.types[0]).bits == 64;
    bool rounds_itself = modifiers.rounding && (narrows || !is_conversion(r.opcode));
    if ((is_extended && !is_shader_operation(r.number) && !is_root) || rounds_itself ||
        (!narrows && !is_float(l, r.types[0])))
        return FLUSH_IS_MOOT;
    if (!is_conversion(r.opcode) && device_flushes(l, &r, modifiers))
        return FLUSHED_BY_DEVICE;

    enum shortcut shortcut = stays(l, &r, modifiers) ? find_shortcut(l, inst) : NO_SHORTCUT;
    for (uint32_t i = 0; i < call.count && shortcut != ABSORBS && shortcut != SQUARES; i++)
        if (narrows || may_be_subnormal(l, call.arguments[i]))
            call.arguments[i] =
                emit_library_call(l, f, narrows ? "flush_for_float" : "flush", r.types[i], call.arguments + i, 1);
    uint32_t function = shortcut ? plain_function(l, &r, modifiers) : function_for(l, r, modifiers);
    if (shortcut == SQUARES) {
        *call.arguments = emit_call(f, 0, inst[1], function, call.arguments, call.count);
        function = library_call(l, "flush", inst[1], inst + 1, 1);
        call.count = 1;
    }
    emit_call(f, inst[2], inst[1], function, call.arguments, call.count);
    return FLUSHED_BY_CODE;
}
