// The program's own float operations where subnormals are flushed. One that the device does so stays. Any other has
// each operand that may be subnormal flushed first, and becomes a call of a function that flushes its result.
#include "passes/builtins/controls.h"
#include "passes/builtins/lower.h"
#include "passes/builtins/subnormals.h"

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

    // Only a directed rounding takes a subnormal float to a half or an integer other than zero.
    bool is_directed = modifiers.rounding > SpvFPRoundingModeRTZ + 1;
    bool widens = r.opcode == SpvOpFConvert && shape_of(l->e, r.result_type).bits >= 32;
    if (is_conversion(r.opcode) && !is_directed && !widens)
        return FLUSH_IS_MOOT;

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
