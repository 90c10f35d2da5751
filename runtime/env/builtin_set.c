#include "env/builtin_set.h"

#include "base/nearest.h"
#include "spirv/grammar.h"

#include <stdio.h>
#include <string.h>

// In the order of their bits. The last bit stands for every other type.
static const char *const type_names[] = {"char", "short", "int", "long", "half", "float", "double"};

enum { OTHER_TYPES = 0x80, ALL_TYPES = 0xff, NOT_A_BUILTIN = BUILTIN_LIMIT };

static unsigned type_bit(const char *name, size_t length)
{
    for (size_t i = 0; i < COUNT_OF(type_names); i++)
        if (is_word(name, length, type_names[i]))
            return 1U << i;
    return OTHER_TYPES;
}

uint8_t builtin_set_type(struct shape type)
{
    const char *name = element_name(type);
    return (uint8_t)type_bit(name, strlen(name));
}

bool builtin_set_has(const struct builtin_set *set, uint32_t builtin, struct shape type)
{
    return builtin < BUILTIN_LIMIT && set->types[builtin] & builtin_set_type(type);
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
    return g && core_builtin(g->opcode) ? core_builtin(g->opcode)->number : NOT_A_BUILTIN;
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

static struct nearest nearest_builtin(const char *name, size_t length)
{
    struct nearest n = {.word = name, .length = length};
    consider_name(&n, "FPRoundingMode");
    consider_name(&n, "SaturatedConversion");
    for (uint32_t i = 0; i < opencl_grammar.count; i++)
        consider_name(&n, opencl_grammar.instructions[i].name);
    for (uint32_t i = 0; i < core_grammar.count; i++)
        if (core_builtin(core_grammar.instructions[i].opcode))
            consider_name(&n, core_grammar.instructions[i].name);
    return n;
}

bool builtin_set_parse_any_case(struct builtin_set *set, const char *items, clcspv_log *log)
{
    for (const char *at = items + strspn(items, SPACE); *at; at += strspn(at, SPACE)) {
        size_t length = strcspn(at, SPACE ":");
        struct nearest n = {.best = ""};
        const struct grammar_instruction *exact = grammar_find_name(&opencl_grammar, at, length);
        if (exact)
            n.best = exact->name;
        else
            n = nearest_builtin(at, length);
        if (n.distance) {
            log_add(log, "unknown builtin '%.*s'; the nearest is '%s'", (int)length, at, n.best);
            return false;
        }
        char item[256];
        size_t rest = strcspn(at + length, SPACE);
        snprintf(item, sizeof item, "%s%.*s", n.best, (int)rest, at + length);
        for (char *letter = item + length; *letter; letter++)
            *letter = (char)fold_case(*letter);
        if (!builtin_set_parse(set, item, log))
            return false;
        at += length + rest;
    }
    return true;
}
