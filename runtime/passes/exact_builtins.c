// The pass that shields the library's code from a kernel's default for fast math, which SPV_KHR_float_controls2 applies
// to every floating-point instruction that has no mode of its own.
#include "passes/pass.h"
#include "spirv/names.h"

static bool is_floating(const struct editor *e, uint32_t id)
{
    return is_of_kind(shape_of(e, type_of(e, id)), KIND_FLOAT);
}

static bool takes_mode(struct editor *e, const uint32_t *inst, struct words *positions)
{
    uint32_t opcode = opcode_of(inst);
    uint32_t result = result_of(inst);
    if (!result || opcode == SpvOpFunction || opcode == SpvOpFunctionParameter || opcode == SpvOpUndef)
        return false;
    bool floating = is_floating(e, result);
    find_id_operands(e->c, e->m, inst, positions);
    for (uint32_t i = 0; i < positions->count; i++)
        floating |= !module_function(e->m, inst[positions->items[i]]) && is_floating(e, inst[positions->items[i]]);
    return floating;
}

link_pass keep_builtins_exact;

void keep_builtins_exact(struct editor *e, const struct link_inputs *inputs)
{
    (void)inputs;
    const struct module *m = e->m;
    struct words positions = {0};
    FOR_FUNCTIONS (f, m) {
        if (!is_reserved(module_name(e->c, m, f->id)))
            continue;
        FOR_INSTRUCTIONS (inst, f->start, f->end)
            if (takes_mode(e, inst, &positions) && !module_decoration(m, result_of(inst), SpvDecorationFPFastMathMode))
                add_instruction(e, &e->added[SECTION_DECORATIONS], SpvOpDecorate,
                                WORDS(result_of(inst), SpvDecorationFPFastMathMode, SpvFPFastMathModeMaskNone));
    }
}
