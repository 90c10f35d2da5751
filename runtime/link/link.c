// Runs the passes of a link over the user's functions.
#include "link/lower.h"

static void reserve_user_names(struct linker *l)
{
    FOR_INSTRUCTIONS (inst, l->user->section_end[SECTION_ENTRY_POINTS], l->user->section_end[SECTION_GLOBALS]) {
        const char *name = NULL;
        if (opcode_of(inst) == SpvOpName)
            name = string_at(l->c, inst, 2);
        else if (opcode_of(inst) == SpvOpDecorate && inst[2] == SpvDecorationLinkageAttributes)
            name = string_at(l->c, inst, 3);
        if (is_reserved(name))
            key_map_set(l->c, &l->function_names, name, strlen(name), 1);
    }
}

static void lower_user_instruction(struct linker *l, const uint32_t *inst, struct modifiers modifiers)
{
    uint32_t result = result_of(inst);
    const uint32_t *rounding = module_decoration(l->user, result, SpvDecorationFPRoundingMode);
    if (rounding && rounding[3] > SpvFPRoundingModeRTN)
        module_fail(l->c, l->user, rounding, "%u is not a rounding mode", rounding[3]);
    modifiers.rounding = rounding ? rounding[3] + 1 : 0;
    modifiers.saturated = module_decoration(l->user, result, SpvDecorationSaturatedConversion);
    bool is_arithmetic = opcode_of(inst) == SpvOpFDiv || is_conversion(opcode_of(inst));
    if (modifiers.in_library && is_arithmetic && !modifiers.rounding && !modifiers.saturated)
        return;
    l->current = inst;
    struct call call = lower_instruction(l, inst, modifiers);
    if (!call.function)
        return;

    uint32_t operands[3 + MAX_ARGUMENTS] = {inst[1], result, call.function};
    if (!result || call.result) {
        operands[0] = scalar_type(l, KIND_VOID, 0);
        operands[1] = new_ids(l, operands[0], 1);
    }
    memcpy(operands + 3, call.arguments, sizeof call.arguments);
    replace_instruction(l, inst, SpvOpFunctionCall, operands, 3 + call.count);
    if (call.result)
        extend_replacement(l, inst, SpvOpCopyObject, WORDS(inst[1], result, call.result));
    id_map_set(l->c, &l->lowered_ids, result, 1);
    note_use(l, modifiers.function, call.function);
}

static void lower_user_function(struct linker *l, const struct function *f)
{
    // Code from an earlier link is still the library's.
    struct modifiers modifiers = {.in_library = is_reserved(module_name(l->c, l->user, f->id)), .function = f->id};
    bool exact = false;
    FOR_INSTRUCTIONS (inst, f->start, f->end) {
        uint32_t opcode = opcode_of(inst);
        exact |= modifiers.in_library && is_contractible(opcode);
        if (opcode == SpvOpFunctionCall)
            note_use(l, f->id, inst[3]);
        else if (module_is_opencl_call(l->user, inst) || core_builtin(opcode) != NOT_A_BUILTIN)
            lower_user_instruction(l, inst, modifiers);
    }
    if (exact)
        words_add(l->c, &l->exact_functions, &f->id, 1);
}

struct words link_module(struct context *c, const struct library *library, const struct link_options *options,
                         const struct module *module)
{
    if (module->pointer_bits != library->module.pointer_bits)
        fail(c, CLCSPV_BAD_ARGUMENT, "the module has %u-bit pointers, but the library was opened for %u-bit ones",
             module->pointer_bits, library->module.pointer_bits);
    struct linker l = {.c = c, .library = library, .options = options, .user = module};
    index_user_globals(&l);
    reserve_user_names(&l);
    define_imported_builtins(&l);
    for (uint32_t i = 0; i < module->functions.count; i++)
        lower_user_function(&l, &module->functions.items[i]);
    update_entry_points(&l);
    drop_unused_capabilities(&l);
    return write_module(&l);
}
