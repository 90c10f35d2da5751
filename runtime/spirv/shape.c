#include "spirv/shape.h"

#include "spirv/module.h"

#include <stdio.h>

static bool is_lane_count(uint32_t n)
{
    return n == 2 || n == 3 || n == 4 || n == 8 || n == 16;
}

struct shape describe_type(definition_finder *find, const void *scope, uint32_t type)
{
    struct shape s = {.kind = KIND_OTHER, .lanes = 1};
    const uint32_t *inst = find(scope, type);
    if (inst && is_pointer_type(inst)) {
        s.is_pointer = true;
        s.storage = inst[2];
        inst = pointee_type(inst) ? find(scope, pointee_type(inst)) : NULL;
    }
    if (inst && opcode_of(inst) == SpvOpTypeVector && is_lane_count(inst[3])) {
        s.lanes = (uint8_t)inst[3];
        inst = find(scope, inst[2]);
    }
    uint32_t opcode = inst ? opcode_of(inst) : SpvOpNop;
    if (opcode == SpvOpTypeVoid) {
        s.kind = KIND_VOID;
    } else if (opcode == SpvOpTypeBool) {
        s.kind = KIND_BOOL;
    } else if (opcode == SpvOpTypeInt || (opcode == SpvOpTypeFloat && length_of(inst) == 3)) {
        // A longer OpTypeFloat names an encoding other than IEEE 754's.
        uint32_t bits = inst[2];
        if (bits == 16 || bits == 32 || bits == 64 || (bits == 8 && opcode == SpvOpTypeInt)) {
            s.kind = opcode == SpvOpTypeInt ? KIND_INT : KIND_FLOAT;
            s.bits = (uint8_t)bits;
        }
    }
    return s;
}

static const uint32_t *find_definition(const void *module, uint32_t id)
{
    return module_definition(module, id);
}

struct shape module_shape(const struct module *m, uint32_t type)
{
    return describe_type(find_definition, m, type);
}

const char *element_name(struct shape s)
{
    switch (s.kind) {
    case KIND_VOID:
        return "void";
    case KIND_BOOL:
        return "bool";
    case KIND_INT:
        return s.bits == 8 ? "char" : s.bits == 16 ? "short" : s.bits == 32 ? "int" : "long";
    case KIND_FLOAT:
        return s.bits == 16 ? "half" : s.bits == 32 ? "float" : "double";
    default:
        return "other";
    }
}

void shape_text(struct shape s, char text[SHAPE_TEXT_SIZE])
{
    // A precision of zero prints no digit for zero.
    snprintf(text, SHAPE_TEXT_SIZE, "%s%.0u%s", element_name(s), s.lanes > 1 ? s.lanes : 0U, s.is_pointer ? "*" : "");
}
