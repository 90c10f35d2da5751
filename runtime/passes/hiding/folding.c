// Finds the operands that an optimiser's rules for constants could match.
#include "env/glsl.h"
#include "passes/hiding/hiding.h"

// Whether the device itself will do this division.
static bool divides(const struct hiding *h, const uint32_t *inst)
{
    const struct link_options *link = &h->options->link;
    uint32_t division = core_builtin(SpvOpFDiv)->number;
    struct shape type = module_shape(h->m, inst[1]);
    return opcode_of(inst) == SpvOpFDiv && (h->liberties != FOLDS || builtin_set_has(&link->normal, division, type) ||
                                            is_on_native_list(link, h->listed, division, type));
}

bool is_harmless(const struct hiding *h, const uint32_t *inst, uint32_t at)
{
    const uint32_t *literal = module_definition(h->m, inst[at]);
    bool is_vector = opcode_of(literal) == SpvOpConstantComposite;
    bool is_harmless = !divides(h, inst) || at == 4;
    for (uint32_t i = 0; is_harmless && i < (is_vector ? length_of(literal) - 3 : 1); i++) {
        const uint32_t *lane = is_vector ? module_definition(h->m, literal[3 + i]) : literal;
        if (!lane || opcode_of(lane) != SpvOpConstant || length_of(lane) < 4)
            return false;
        uint32_t bits = module_shape(h->m, lane[1]).bits;
        uint32_t field = bits == 16 ? 0x7c00 : bits == 32 ? 0x7f800000 : 0x7ff00000;
        uint32_t high = lane[length_of(lane) - 1] & (field | (field - 1));
        bool has_fraction = high & ~field || (length_of(lane) > 4 && lane[3]);
        is_harmless = high & field && (high & field) != field && (has_fraction || high != (field >> 1 & field)) &&
                      !(has_fraction && divides(h, inst));
    }
    return is_harmless;
}

// Whether the instruction is a comparison or a builtin that is left to a device which flushes. Its compiler may fold
// the instruction without flushing, as lavapipe 26 does in tests/programs/cases/folded-subnormal.comp.
static bool trusts_flushing(const struct hiding *h, const uint32_t *inst, uint32_t operand)
{
    const struct glsl_row *glsl = module_is_glsl_call(h->m, inst) ? glsl_row(inst[4]) : NULL;
    const struct builtin_row *core = core_builtin(opcode_of(inst));
    return (glsl || (core && core->gives_bool)) && is_flushing(h->options, h->m->is_shader) &&
           builtin_set_has(&h->options->link.flushing, glsl ? glsl->builtin : core->number,
                           module_shape(h->m, module_type_of(h->m, operand)));
}

static bool may_be_subnormal_constant(const struct hiding *h, uint32_t id)
{
    uint32_t bits = 0;
    return float_literal(h->e, id, &bits) ? bits << 1 && !(bits & 0x7f800000) : id_map_get(&h->constants, id) != 0;
}

// Mesa 22.3 takes c ? -1 : 0 for -float(c), and c ? 1 : -0 for float(c): tests/programs/cases/select-zero.comp.
static bool may_lose_zeros_sign(const struct hiding *h, const uint32_t *inst, uint32_t operand)
{
    uint32_t opcode = opcode_of(inst);
    uint32_t bits = 0;
    bool passes_on = opcode == SpvOpSelect || opcode == SpvOpStore || opcode == SpvOpReturnValue;
    return passes_on && float_literal(h->e, operand, &bits) && (bits == 0xbf800000 || bits == 0x80000000);
}

// Of two literals, one is hidden. So is every other divisor, for x / x.
bool may_be_folded(const struct hiding *h, const uint32_t *inst, uint32_t at)
{
    uint32_t first = opcode_of(inst) == SpvOpExtInst ? 5 : 3;
    const uint32_t *globals = h->m->section_end[SECTION_GLOBALS];
    if (!is_real(h, inst[at]) || opcode_of(inst) == SpvOpPhi)
        return false;
    if (may_lose_zeros_sign(h, inst, inst[at]) || starts_from_literal(h, inst))
        return true;
    if (!is_contractible(opcode_of(inst)) && !is_fma(h->m, inst))
        return trusts_flushing(h, inst, inst[at]) && may_be_subnormal_constant(h, inst[at]);
    if (module_definition(h->m, inst[at]) < globals)
        return !is_harmless(h, inst, at) || (at == first + 1 && module_definition(h->m, inst[first]) < globals);
    return id_map_get(&h->constants, inst[at]) || (divides(h, inst) && at == 4);
}
