// The names of types and functions, and the text of an operand.
#include "emit/source/c.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>

struct shape c_shape(const struct c_printer *p, uint32_t id)
{
    return module_shape(p->m, module_type_of(p->m, id));
}

const char *c_type(const struct c_printer *p, struct shape s, bool is_signed)
{
    if (s.kind == KIND_BOOL && s.lanes == 1)
        return "__clc_bool";
    bool is_real = s.kind == KIND_FLOAT && s.bits >= 32;
    if (!(is_real || s.kind == KIND_INT) || s.lanes > (s.bits >= 32 ? 4 : 1))
        fail(p->c, CLCSPV_UNSUPPORTED, "the library has a type that cannot be written as C");
    const char *letter = is_signed ? "s" : "u";
    return TEXT(p, "__clc_%s%u%s%s", is_real ? "f" : letter, s.bits, s.lanes > 1 ? "_group" : "",
                s.is_pointer ? " *" : "");
}

const char *c_function_name(const struct c_printer *p, uint32_t function)
{
    return TEXT(p, "%s%s", module_name(p->c, p->m, function), p->suffix);
}

bool is_any_lane_function(const struct c_printer *p, uint32_t function)
{
    return starts_with(module_name(p->c, p->m, function), "__clc_any_lane");
}

// Nine and seventeen digits name a float and a double exactly. C++11 has no hexadecimal ones.
static const char *constant(const struct c_printer *p, struct shape s, uint64_t bits)
{
    union {
        uint32_t bits;
        float value;
    } narrow = {(uint32_t)bits};
    union {
        uint64_t bits;
        double value;
    } wide = {bits};
    if (s.kind == KIND_FLOAT && s.bits == 32 && (isnormal(narrow.value) || narrow.value == 0))
        return TEXT(p, "%.*eF", FLT_DECIMAL_DIG - 1, narrow.value);
    if (s.kind == KIND_FLOAT && s.bits == 64 && (isnormal(wide.value) || wide.value == 0))
        return TEXT(p, "%.*e", DBL_DECIMAL_DIG - 1, wide.value);
    const char *digits = TEXT(p, "%#" PRIx64 "U%s", bits, s.bits == 64 ? "LL" : "");
    return s.kind == KIND_FLOAT ? TEXT(p, "__clc_real%u(%s)", s.bits, digits) : digits;
}

// NOLINTNEXTLINE(misc-no-recursion): a vector's lanes are scalars
const char *c_operand(const struct c_printer *p, uint32_t id)
{
    const uint32_t *inst = module_definition(p->m, id);
    uint32_t op = opcode_of(inst);
    if (inst >= p->m->section_end[SECTION_GLOBALS] && op != SpvOpUndef)
        return TEXT(p, "_v%u", id);
    struct shape s = c_shape(p, id);
    switch (op) {
    case SpvOpConstantTrue:
        return "1";
    case SpvOpConstantFalse:
        return "0";
    case SpvOpConstant:
        return constant(p, s, inst[3] | (length_of(inst) > 4 ? (uint64_t)inst[4] << 32 : 0));
    case SpvOpConstantNull:
    case SpvOpUndef:
        return s.lanes > 1 ? TEXT(p, "%s_of(0, 0, 0, 0)", c_type(p, s, false)) : constant(p, s, 0);
    case SpvOpConstantComposite: {
        const char *lanes[4] = {"0", "0", "0", "0"};
        for (unsigned i = 0; i < s.lanes && i < COUNT_OF(lanes); i++)
            lanes[i] = c_operand(p, inst[3 + i]);
        return TEXT(p, "%s_of(%s, %s, %s, %s)", c_type(p, s, false), lanes[0], lanes[1], lanes[2], lanes[3]);
    }
    default:
        fail(p->c, CLCSPV_UNSUPPORTED, "the library's %s cannot be written as C", opcode_name(op));
    }
}
