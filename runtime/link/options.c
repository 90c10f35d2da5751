#include "link/options.h"

#include "spirv/grammar.h"

#include <string.h>

static const uint16_t core_opcodes[] = {
    SpvOpConvertFToU,
    SpvOpConvertFToS,
    SpvOpConvertSToF,
    SpvOpConvertUToF,
    SpvOpUConvert,
    SpvOpSConvert,
    SpvOpFConvert,
    SpvOpSatConvertSToU,
    SpvOpSatConvertUToS,
    SpvOpIsNan,
    SpvOpIsInf,
    SpvOpIsFinite,
    SpvOpIsNormal,
    SpvOpSignBitSet,
    SpvOpLessOrGreater,
    SpvOpOrdered,
    SpvOpUnordered,
    SpvOpAny,
    SpvOpAll,
    SpvOpBitCount,
    SpvOpDot,
    SpvOpSDot,
    SpvOpUDot,
    SpvOpSUDot,
    SpvOpSDotAccSat,
    SpvOpUDotAccSat,
    SpvOpSUDotAccSat,
    SpvOpFDiv,
    SpvOpFRem,
    SpvOpFMod,
    SpvOpGroupAsyncCopy,
    SpvOpGroupWaitEvents,
    SpvOpGroupAll,
    SpvOpGroupAny,
    SpvOpGroupBroadcast,
    SpvOpGroupIAdd,
    SpvOpGroupFAdd,
    SpvOpGroupFMin,
    SpvOpGroupUMin,
    SpvOpGroupSMin,
    SpvOpGroupFMax,
    SpvOpGroupUMax,
    SpvOpGroupSMax,
    SpvOpAtomicFAddEXT,
    SpvOpAtomicFMinEXT,
    SpvOpAtomicFMaxEXT,
};

_Static_assert(CORE_BUILTINS + COUNT_OF(core_opcodes) <= BUILTIN_ROUNDING_MODE, "BUILTIN_LIMIT is too small");

// In the order of their bits. The last bit stands for every other type.
static const char *const type_names[] = {"char", "short", "int", "long", "half", "float", "double"};

enum { OTHER_TYPES = 0x80, ALL_TYPES = 0xff };

uint32_t core_builtin(uint32_t opcode)
{
    for (uint32_t i = 0; i < COUNT_OF(core_opcodes); i++)
        if (core_opcodes[i] == opcode)
            return CORE_BUILTINS + i;
    return NOT_A_BUILTIN;
}

static unsigned type_bit(const char *name, size_t length)
{
    for (size_t i = 0; i < COUNT_OF(type_names); i++)
        if (is_word(name, length, type_names[i]))
            return 1U << i;
    return OTHER_TYPES;
}

bool builtin_set_has(const struct builtin_set *set, uint32_t builtin, struct shape type)
{
    const char *name = element_name(type);
    return builtin < BUILTIN_LIMIT && set->types[builtin] & type_bit(name, strlen(name));
}

static uint32_t find_builtin(const char *name, size_t length)
{
    if (is_word(name, length, "FPRoundingMode"))
        return BUILTIN_ROUNDING_MODE;
    if (is_word(name, length, "SaturatedConversion"))
        return BUILTIN_SATURATION;
    const struct grammar_instruction *g = grammar_find_name(&opencl_grammar, name, length);
    if (g)
        return g->opcode < CORE_BUILTINS ? g->opcode : NOT_A_BUILTIN;
    g = grammar_find_name(&core_grammar, name, length);
    return g ? core_builtin(g->opcode) : NOT_A_BUILTIN;
}

bool builtin_set_parse(struct builtin_set *set, const char *items, clcspv_log *log)
{
    for (const char *at = items + strspn(items, SPACE); *at; at += strspn(at, SPACE)) {
        size_t length = strcspn(at, SPACE ":");
        uint32_t builtin = find_builtin(at, length);
        if (builtin == NOT_A_BUILTIN) {
            log_add(log, "unknown builtin '%.*s': use its name in the SPIR-V grammar, such as s_mad_sat or OpDot",
                    (int)length, at);
            return false;
        }
        at += length;
        unsigned types = *at == ':' ? 0 : ALL_TYPES;
        for (; *at == ':' || *at == ','; at += length) {
            length = strcspn(++at, SPACE ",");
            unsigned bit = type_bit(at, length);
            if (bit == OTHER_TYPES) {
                log_add(log, "unknown type '%.*s': use char, short, int, long, half, float or double", (int)length, at);
                return false;
            }
            types |= bit;
        }
        set->types[builtin] |= (uint8_t)types;
    }
    return true;
}
