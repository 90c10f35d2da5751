// The pass that marks each instruction of the library's code as exact, where no execution mode can do that: in a
// shader, and under SPV_KHR_float_controls2, whose default for fast math applies to each instruction without a mode of
// its own. With strict arithmetic a shader's own code is marked too.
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

static bool is_arithmetic(const struct module *m, const uint32_t *inst)
{
    uint32_t opcode = opcode_of(inst);
    return is_contractible(opcode) || opcode == SpvOpFNegate || (opcode >= SpvOpFRem && opcode <= SpvOpDot) ||
           (module_is_glsl_call(m, inst) && inst[4] == GLSLstd450Fma);
}

link_pass keep_builtins_exact;

void keep_builtins_exact(struct editor *e, const struct link_inputs *inputs)
{
    const struct module *m = e->m;
    bool has_modes = module_has_capability(m, CAPABILITY_FLOAT_CONTROLS_2);
    struct words *decorations = &e->added[SECTION_DECORATIONS];
    struct words positions = {0};
    FOR_FUNCTIONS (f, m) {
        if (!is_reserved(module_name(e->c, m, f->id)) && !(m->is_shader && is_strict(inputs->options)))
            continue;
        FOR_INSTRUCTIONS (inst, f->start, f->end) {
            uint32_t id = result_of(inst);
            if (module_decoration(m, id, SpvDecorationFPFastMathMode) ||
                module_decoration(m, id, SpvDecorationNoContraction))
                continue;
            if (has_modes && takes_mode(e, inst, &positions))
                add_instruction(e, decorations, SpvOpDecorate,
                                WORDS(id, SpvDecorationFPFastMathMode, SpvFPFastMathModeMaskNone));
            else if (!has_modes && is_arithmetic(m, inst))
                add_instruction(e, decorations, SpvOpDecorate, WORDS(id, SpvDecorationNoContraction));
        }
    }
}
