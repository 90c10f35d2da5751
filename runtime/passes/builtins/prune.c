// Drops the capabilities and extensions of instructions that have all been lowered: a device need not have them.
#include "passes/builtins/lower.h"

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
    const struct builtin_row *row = core_builtin(opcode);
    if (row && row->lowering == LOWERING_ATOMIC)
        return opcode == SpvOpAtomicFAddEXT ? ATOMIC_ADD : ATOMIC_MIN_MAX;
    if (row && row->lowering == LOWERING_INTEGER_DOT)
        return INTEGER_DOT;
    // An unknown instruction may be one more that needs Groups.
    const struct grammar_instruction *g = grammar_find(&core_grammar, opcode);
    return !g || g->capability == SpvCapabilityGroups ? GROUPS : NO_FAMILY;
}

static bool uses_any(struct editor *e, const uint32_t *inst, const struct id_map *ids, struct words *positions)
{
    const struct grammar_instruction *g = grammar_find(&core_grammar, opcode_of(inst));
    if (g->has_type && id_map_get(ids, inst[1]))
        return true;
    // The grammar does not say which operands of other instruction sets are ids.
    for (uint32_t at = 5; g->opcode == SpvOpExtInst && at < length_of(inst); at++)
        if (id_map_get(ids, inst[at]))
            return true;
    find_id_operands(e->c, e->m, inst, positions);
    for (uint32_t i = 0; i < positions->count; i++)
        if (id_map_get(ids, inst[positions->items[i]]))
            return true;
    return false;
}

// Adds the generic pointers to events, and the casts to them. Returns false if there is another use of that storage.
static bool find_generic_events(struct editor *e, struct id_map *found)
{
    FOR_MODULE (inst, e->m) {
        uint32_t opcode = opcode_of(inst);
        if (opcode == SpvOpTypePointer && inst[2] == SpvStorageClassGeneric) {
            if (opcode_of(module_definition(e->m, inst[3])) != SpvOpTypeEvent)
                return false;
            id_map_set(e->c, found, inst[1], 1);
        } else if (opcode == SpvOpPtrCastToGeneric) {
            id_map_set(e->c, found, inst[2], 1);
        }
    }
    return found->count;
}

// Clang gives wait_group_events a generic pointer even in OpenCL C 1.2. If the lowered waits were the only use of such
// pointers, a device need not have them.
static void drop_generic_events(struct editor *e)
{
    const struct module *m = e->m;
    struct id_map dead = {0};
    struct words positions = {0};
    if (m->has_unknown || !find_generic_events(e, &dead))
        return;
    FOR_INSTRUCTIONS (inst, m->section_end[SECTION_DECORATIONS], m->end) {
        bool gone =
            id_map_get(&dead, result_of(inst)) || (opcode_of(inst) == SpvOpGroupWaitEvents && is_edited(e, inst));
        if (!gone && uses_any(e, inst, &dead, &positions))
            return;
    }
    FOR_MODULE (inst, m) {
        if (id_map_get(&dead, result_of(inst)))
            drop_annotations(e, result_of(inst));
        else if (opcode_of(inst) != SpvOpCapability || inst[1] != SpvCapabilityGenericPointer)
            continue;
        delete_instruction(e, inst);
    }
}

void drop_unused_capabilities(struct editor *e)
{
    const struct module *m = e->m;
    bool lowered[FAMILY_COUNT] = {false};
    bool lowered_wait = false;
    bool kept[FAMILY_COUNT] = {[NO_FAMILY] = true};
    FOR_INSTRUCTIONS (inst, m->section_end[SECTION_GLOBALS], m->end) {
        enum family family = family_of_opcode(opcode_of(inst));
        if (family != NO_FAMILY)
            (is_edited(e, inst) ? lowered : kept)[family] = true;
        lowered_wait |= opcode_of(inst) == SpvOpGroupWaitEvents && is_edited(e, inst);
    }
    if (lowered_wait)
        drop_generic_events(e);
    // Some front ends declare Groups for async copies, which do not need it.
    lowered[GROUPS] |= lowered_wait;
    FOR_INSTRUCTIONS (inst, m->words + HEADER_WORDS, m->section_end[SECTION_EXTENSIONS]) {
        enum family family = NO_FAMILY;
        if (opcode_of(inst) == SpvOpCapability)
            family = family_of_capability(inst[1]);
        else if (opcode_of(inst) == SpvOpExtension)
            family = family_of_extension(string_at(e->c, inst, 1));
        if (!lowered[family] || kept[family])
            continue;
        delete_instruction(e, inst);
        // This one implies Int8, which the module's types still need.
        if (opcode_of(inst) == SpvOpCapability && inst[1] == SpvCapabilityDotProductInput4x8Bit)
            need_capability(e, SpvCapabilityInt8);
    }
}
