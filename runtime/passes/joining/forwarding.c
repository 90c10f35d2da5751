// From LLVM 17 on, the pointee types in a function's type are guesses, so an import may differ in them from its export.
#include "passes/joining/joining.h"
#include "spirv/code.h"

static bool differ_only_in_pointees(const struct module *m, const struct function *a, const struct function *b)
{
    const uint32_t *first = module_definition(m, a->start[4]);
    const uint32_t *second = module_definition(m, b->start[4]);
    if (length_of(first) != length_of(second))
        return false;
    for (uint32_t at = 2; at < length_of(first); at++) {
        struct shape one = module_shape(m, first[at]);
        struct shape other = module_shape(m, second[at]);
        if (first[at] != second[at] && !(one.is_pointer && other.is_pointer && one.storage == other.storage))
            return false;
    }
    return true;
}

bool forward_import(struct editor *e, uint32_t import_id, uint32_t export_id)
{
    const struct function *from = module_function(e->m, import_id);
    const struct function *to = module_function(e->m, export_id);
    if (!from || !to || from->has_body || !differ_only_in_pointees(e->m, from, to))
        return false;
    const uint32_t *wanted = module_definition(e->m, to->start[4]);
    struct code f = {.e = e, .id = import_id};
    PUT(&f, SpvOpLabel, new_ids(e, 0, 1));
    struct words arguments = {0};
    FOR_INSTRUCTIONS (inst, from->start, from->end)
        if (opcode_of(inst) == SpvOpFunctionParameter)
            words_add(e->c, &arguments, WORDS(emit_bitcast(&f, wanted[3 + arguments.count], inst[2])));
    uint32_t result = emit_call(&f, 0, wanted[2], export_id, arguments.items, arguments.count);
    if (is_of_kind(shape_of(e, wanted[2]), KIND_VOID))
        put(&f, SpvOpReturn, NULL, 0);
    else
        PUT(&f, SpvOpReturnValue, emit_bitcast(&f, from->start[1], result));
    put(&f, SpvOpFunctionEnd, NULL, 0);
    replace_instructions(e, from->end - 1, from->end, f.words);
    drop_annotations(e, import_id);
    return true;
}
