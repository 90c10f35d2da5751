// Drops the capabilities and extensions of instructions that have all been lowered: a device need not have them.
#include "link/lower.h"

enum family { NO_FAMILY, GROUPS, INTEGER_DOT, ATOMIC_ADD, ATOMIC_MIN_MAX, FAMILY_COUNT };

static enum family family_of_capability(uint32_t capability)
{
    switch (capability) {
    case SpvCapabilityGroups:
        return GROUPS;
    case SpvCapabilityDotProduct:
    case SpvCapabilityDotProductInputAll:
    case SpvCapabilityDotProductInput4x8Bit:
    case SpvCapabilityDotProductInput4x8BitPacked:
        return INTEGER_DOT;
    case SpvCapabilityAtomicFloat16AddEXT:
    case SpvCapabilityAtomicFloat32AddEXT:
    case SpvCapabilityAtomicFloat64AddEXT:
        return ATOMIC_ADD;
    case SpvCapabilityAtomicFloat16MinMaxEXT:
    case SpvCapabilityAtomicFloat32MinMaxEXT:
    case SpvCapabilityAtomicFloat64MinMaxEXT:
        return ATOMIC_MIN_MAX;
    default:
        return NO_FAMILY;
    }
}

static enum family family_of_extension(const char *name)
{
    if (strcmp(name, "SPV_KHR_integer_dot_product") == 0)
        return INTEGER_DOT;
    if (strcmp(name, "SPV_EXT_shader_atomic_float_add") == 0 || strcmp(name, "SPV_EXT_shader_atomic_float16_add") == 0)
        return ATOMIC_ADD;
    return strcmp(name, "SPV_EXT_shader_atomic_float_min_max") == 0 ? ATOMIC_MIN_MAX : NO_FAMILY;
}

static enum family family_of_opcode(uint32_t opcode)
{
    if (is_float_atomic(opcode))
        return opcode == SpvOpAtomicFAddEXT ? ATOMIC_ADD : ATOMIC_MIN_MAX;
    if (is_integer_dot(opcode))
        return INTEGER_DOT;
    // An unknown instruction may be one more that needs Groups.
    const struct grammar_instruction *g = grammar_find(&core_grammar, opcode);
    return !g || g->capability == SpvCapabilityGroups ? GROUPS : NO_FAMILY;
}

void drop_unused_capabilities(struct linker *l)
{
    const struct module *m = l->user;
    bool lowered[FAMILY_COUNT] = {false};
    bool kept[FAMILY_COUNT] = {[NO_FAMILY] = true};
    FOR_INSTRUCTIONS (inst, m->section_end[SECTION_GLOBALS], m->end) {
        enum family family = family_of_opcode(opcode_of(inst));
        if (family != NO_FAMILY)
            (is_edited(l, inst) ? lowered : kept)[family] = true;
        // Front ends declare Groups for async copies too, which do not need it.
        lowered[GROUPS] |= opcode_of(inst) == SpvOpGroupAsyncCopy && is_edited(l, inst);
    }
    FOR_INSTRUCTIONS (inst, m->words + HEADER_WORDS, m->section_end[SECTION_EXTENSIONS]) {
        enum family family = NO_FAMILY;
        if (opcode_of(inst) == SpvOpCapability)
            family = family_of_capability(inst[1]);
        else if (opcode_of(inst) == SpvOpExtension)
            family = family_of_extension(string_at(l->c, inst, 1));
        if (!lowered[family] || kept[family])
            continue;
        delete_instruction(l, inst);
        // This one implies Int8, which the module's types still need.
        if (opcode_of(inst) == SpvOpCapability && inst[1] == SpvCapabilityDotProductInput4x8Bit)
            need_capability(l, SpvCapabilityInt8);
    }
}
