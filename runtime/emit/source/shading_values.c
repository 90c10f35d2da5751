// The names of types, and the expression for each instruction.
#include "emit/source/shading.h"
#include "spirv/names.h"

// In a pattern, the digit N stands for operand N, and SN for that operand taken as signed. T is the result's type, and
// U is the signed form of T.
static const struct pattern {
    uint32_t number;
    const char *glsl, *hlsl; // `hlsl` is NULL where it would be the same as `glsl`
} core_patterns[] = {
    {SpvOpIAdd, .glsl = "0 + 1"},
    {SpvOpISub, .glsl = "0 - 1"},
    {SpvOpIMul, .glsl = "0 * 1"},
    {SpvOpUDiv, .glsl = "0 / 1"},
    {SpvOpUMod, .glsl = "0 % 1"},
    {SpvOpSNegate, .glsl = "T(-S0)"},
    {SpvOpFAdd, .glsl = "0 + 1"},
    {SpvOpFSub, .glsl = "0 - 1"},
    {SpvOpFMul, .glsl = "0 * 1"},
    {SpvOpFDiv, .glsl = "0 / 1"},
    {SpvOpFNegate, .glsl = "-0"},
    {SpvOpShiftLeftLogical, .glsl = "0 << 1"},
    {SpvOpShiftRightLogical, .glsl = "0 >> 1"},
    {SpvOpShiftRightArithmetic, .glsl = "T(S0 >> S1)"},
    {SpvOpBitwiseAnd, .glsl = "0 & 1"},
    {SpvOpBitwiseOr, .glsl = "0 | 1"},
    {SpvOpBitwiseXor, .glsl = "0 ^ 1"},
    {SpvOpNot, .glsl = "~0"},
    {SpvOpLogicalAnd, .glsl = "0 && 1"},
    {SpvOpLogicalOr, .glsl = "0 || 1"},
    {SpvOpLogicalNot, .glsl = "!0"},
    {SpvOpLogicalEqual, .glsl = "0 == 1"},
    {SpvOpLogicalNotEqual, .glsl = "0 != 1"},
    {SpvOpIEqual, .glsl = "0 == 1"},
    {SpvOpINotEqual, .glsl = "0 != 1"},
    {SpvOpULessThan, .glsl = "0 < 1"},
    {SpvOpULessThanEqual, .glsl = "0 <= 1"},
    {SpvOpUGreaterThan, .glsl = "0 > 1"},
    {SpvOpUGreaterThanEqual, .glsl = "0 >= 1"},
    {SpvOpSLessThan, .glsl = "S0 < S1"},
    {SpvOpSLessThanEqual, .glsl = "S0 <= S1"},
    {SpvOpSGreaterThan, .glsl = "S0 > S1"},
    {SpvOpSGreaterThanEqual, .glsl = "S0 >= S1"},
    {SpvOpFOrdEqual, .glsl = "0 == 1"},
    {SpvOpFUnordNotEqual, .glsl = "!(0 == 1)"},
    {SpvOpFOrdLessThan, .glsl = "0 < 1"},
    {SpvOpFOrdLessThanEqual, .glsl = "0 <= 1"},
    {SpvOpFOrdGreaterThan, .glsl = "0 > 1"},
    {SpvOpFOrdGreaterThanEqual, .glsl = "0 >= 1"},
    {SpvOpSelect, .glsl = "0 ? 1 : 2"},
    {SpvOpCopyObject, .glsl = "0"},
    {SpvOpLoad, .glsl = "0"},
    {SpvOpUConvert, .glsl = "T(0)"},
    {SpvOpSConvert, .glsl = "T(U(S0))"},
    {SpvOpFConvert, .glsl = "T(0)"},
    {SpvOpConvertUToF, .glsl = "T(0)"},
    {SpvOpConvertSToF, .glsl = "T(S0)"},
    {SpvOpConvertFToU, .glsl = "T(0)"},
    {SpvOpConvertFToS, .glsl = "T(U(0))"},
    {0},
};

// The GLSL.std.450 instructions whose function is not just the instruction's name in lower case.
static const struct pattern extended_names[] = {
    {GLSLstd450RoundEven, "roundEven", "round"},
    {GLSLstd450FAbs, .glsl = "abs"},
    {GLSLstd450FSign, .glsl = "sign"},
    {GLSLstd450InverseSqrt, "inversesqrt", "rsqrt"},
    {GLSLstd450NMin, .glsl = "min"},
    {GLSLstd450NMax, .glsl = "max"},
    {GLSLstd450NClamp, .glsl = "clamp"},
    {GLSLstd450FMix, "mix", "lerp"},
    {GLSLstd450Atan2, "atan", "atan2"},
    {0},
};

static const char *find_pattern(const struct shading *p, const struct pattern *table, uint32_t number)
{
    while (table->glsl && table->number != number)
        table++;
    return p->is_hlsl && table->hlsl ? table->hlsl : table->glsl;
}

static _Noreturn void refuse(const struct shading *p, const char *what)
{
    fail(p->c, CLCSPV_UNSUPPORTED, "the library's %s cannot be written as %s", what, p->is_hlsl ? "HLSL" : "GLSL");
}

const char *shading_type(const struct shading *p, struct shape s, bool is_signed)
{
    if (s.kind == KIND_VOID)
        return "void";
    if (s.kind == KIND_OTHER || s.lanes > 4 || (s.kind != KIND_BOOL && s.bits < 32))
        refuse(p, element_name(s));
    bool is_long = s.bits == 64;
    const char *sign = is_signed ? "" : "u";
    if (s.lanes == 1 || p->is_hlsl)
        return TEXT(p, "%s%s%.0u", s.kind == KIND_INT ? sign : "",
                    s.kind == KIND_INT && is_long ? "int64_t" : element_name(s), s.lanes > 1 ? s.lanes : 0U);
    if (s.kind == KIND_INT)
        return TEXT(p, "%s%svec%u", is_signed ? "i" : "u", is_long ? "64" : "", s.lanes);
    return TEXT(p, "%svec%u", s.kind == KIND_BOOL ? "b" : is_long ? "d" : "", s.lanes);
}

const char *declared_type(const struct shading *p, struct shape s, bool is_signed)
{
    return TEXT(p, "%s%s", !p->is_hlsl && s.bits == 32 ? "highp " : "", shading_type(p, s, is_signed));
}

const char *shading_name(const struct shading *p, uint32_t function)
{
    return TEXT(p, INCLUDED_PREFIX "%s", module_name(p->c, p->m, function) + strlen(RESERVED_PREFIX));
}

const char *lane_text(const struct shading *p, const char *value, unsigned lanes, uint32_t lane)
{
    return lanes > 1 ? TEXT(p, "%s.%c", value, "xyzw"[lane % 4]) : value;
}

static struct shape shape_of_id(const struct shading *p, uint32_t id)
{
    return module_shape(p->m, module_type_of(p->m, id));
}

static struct shape one_lane(struct shape s)
{
    s.lanes = 1;
    return s;
}

static const char *reinterpreted(const struct shading *p, enum kind to, unsigned bits, const char *value)
{
    static const char *const names[2][2][2] = {
        {{"floatBitsToUint", "uintBitsToFloat"}, {"unpackDouble2x32", "packDouble2x32"}},
        {{"asuint", "asfloat"}, {"_clc_to_bits", "_clc_from_bits"}}};
    return TEXT(p, "%s(%s)", names[p->is_hlsl][bits == 64][to == KIND_FLOAT], value);
}

// A number is written by its bits, which no compiler can round.
static const char *constant(const struct shading *p, const uint32_t *inst, struct shape s)
{
    if (s.kind == KIND_BOOL)
        return opcode_of(inst) == SpvOpConstantTrue ? "true" : "false";
    uint64_t bits =
        opcode_of(inst) != SpvOpConstant ? 0 : inst[3] | (length_of(inst) > 4 ? (uint64_t)inst[4] << 32 : 0);
    // glslang refuses a long number in HLSL, even where that is left out.
    const char *digits = s.bits != 64 ? TEXT(p, "%#xu", (unsigned)bits)
                         : p->is_hlsl ? TEXT(p, "(uint64_t(%#xu) << 32 | %#xu)", (unsigned)(bits >> 32), (unsigned)bits)
                                      : TEXT(p, "uvec2(%#xu, %#xu)", (unsigned)bits, (unsigned)(bits >> 32));
    return s.kind == KIND_FLOAT ? reinterpreted(p, s.kind, s.bits, digits) : digits;
}

static const char *lane_of(const struct shading *p, uint32_t id, uint32_t lane)
{
    const uint32_t *inst = module_definition(p->m, id);
    struct shape s = module_shape(p->m, inst[1]);
    if (inst >= p->m->section_end[SECTION_GLOBALS] && opcode_of(inst) != SpvOpUndef)
        return lane_text(p, TEXT(p, "_%u", id), s.lanes, lane);
    return constant(p, opcode_of(inst) == SpvOpConstantComposite ? module_definition(p->m, inst[3 + lane]) : inst, s);
}

typedef const char *lane_writer(const struct shading *p, const uint32_t *inst, uint32_t lane);

static const char *each_lane(const struct shading *p, const uint32_t *inst, lane_writer *write)
{
    struct shape s = module_shape(p->m, inst[1]);
    if (s.lanes == 1)
        return write(p, inst, 0);
    struct text all = {.c = p->c};
    for (uint32_t i = 0; i < s.lanes; i++)
        add_text(&all, "%s%s", i ? ", " : "", write(p, inst, i));
    return TEXT(p, "%s(%s)", shading_type(p, s, false), all.data);
}

static const char *own_lane(const struct shading *p, const uint32_t *inst, uint32_t lane)
{
    return lane_of(p, inst[2], lane);
}

const char *shading_operand(const struct shading *p, uint32_t id)
{
    const uint32_t *inst = module_definition(p->m, id);
    bool is_local = inst >= p->m->section_end[SECTION_GLOBALS] && opcode_of(inst) != SpvOpUndef;
    return is_local ? TEXT(p, "_%u", id) : each_lane(p, inst, own_lane);
}

static const char *fill_pattern(const struct shading *p, const char *pattern, const uint32_t *inst, uint32_t lane)
{
    struct text text = {.c = p->c};
    for (const char *at = pattern; *at; at++) {
        if (*at == 'T' || *at == 'U') {
            add_text(&text, "%s", shading_type(p, one_lane(module_shape(p->m, inst[1])), *at == 'U'));
        } else if (*at == 'S') {
            uint32_t id = inst[3 + *++at - '0'];
            add_text(&text, "%s(%s)", shading_type(p, one_lane(shape_of_id(p, id)), true), lane_of(p, id, lane));
        } else if (*at >= '0' && *at <= '2') {
            add_text(&text, "%s", lane_of(p, inst[3 + *at - '0'], lane));
        } else {
            add_text(&text, "%c", *at);
        }
    }
    return text.data;
}

static const char *lane_expression(const struct shading *p, const uint32_t *inst, uint32_t lane)
{
    switch (opcode_of(inst)) {
    case SpvOpBitcast:
        if (shape_of_id(p, inst[3]).bits != shape_of_id(p, inst[2]).bits)
            refuse(p, "cast between widths");
        return reinterpreted(p, shape_of_id(p, inst[2]).kind, shape_of_id(p, inst[2]).bits, lane_of(p, inst[3], lane));
    case SpvOpCompositeExtract:
        return lane_of(p, inst[3], inst[4]);
    case SpvOpCompositeInsert:
        return lane == inst[5] ? lane_of(p, inst[3], 0) : lane_of(p, inst[4], lane);
    case SpvOpCompositeConstruct:
        return lane_of(p, inst[3 + lane], 0);
    case SpvOpVectorShuffle: {
        uint32_t in_first = shape_of_id(p, inst[3]).lanes;
        uint32_t pick = inst[5 + lane] == UINT32_MAX ? 0 : inst[5 + lane];
        return pick < in_first ? lane_of(p, inst[3], pick) : lane_of(p, inst[4], pick - in_first);
    }
    default:
        if (!find_pattern(p, core_patterns, opcode_of(inst)))
            refuse(p, opcode_name(opcode_of(inst)));
        return fill_pattern(p, find_pattern(p, core_patterns, opcode_of(inst)), inst, lane);
    }
}

// HLSL has fma only for double.
static const char *extended_name(const struct shading *p, const uint32_t *inst)
{
    if (p->is_hlsl && inst[4] == GLSLstd450Fma && module_shape(p->m, inst[1]).bits == 32)
        return "mad";
    const char *known = find_pattern(p, extended_names, inst[4]);
    char *name = TEXT(p, "%s", grammar_find(&glsl_grammar, inst[4])->name);
    for (char *at = name; *at; at++)
        *at = (char)(*at | ' ');
    return known ? known : name;
}

static const char *call(const struct shading *p, const char *name, const uint32_t *inst, uint32_t first)
{
    struct text text = {.c = p->c};
    add_text(&text, "%s(", name);
    for (uint32_t at = first; at < length_of(inst); at++) {
        struct shape s = shape_of_id(p, inst[at]);
        bool is_exponent = opcode_of(inst) == SpvOpExtInst && s.kind == KIND_INT;
        const char *value = shading_operand(p, inst[at]);
        add_text(&text, "%s%s", at > first ? ", " : "",
                 is_exponent ? TEXT(p, "%s(%s)", shading_type(p, s, true), value) : value);
    }
    return TEXT(p, "%s)", text.data);
}

bool is_array(const struct shading *p, uint32_t type)
{
    return opcode_of(module_definition(p->m, type)) == SpvOpTypeArray;
}

// The text declares no arrays. So for an OpCompositeExtract from an array, this finds the value that was inserted at
// that index.
static const char *element_of(const struct shading *p, const uint32_t *extract)
{
    const uint32_t *array = module_definition(p->m, extract[3]);
    while (opcode_of(array) == SpvOpCopyObject || (opcode_of(array) == SpvOpCompositeInsert && array[5] != extract[4]))
        array = module_definition(p->m, array[opcode_of(array) == SpvOpCopyObject ? 3 : 4]);
    switch (opcode_of(array)) {
    case SpvOpCompositeInsert:
        return shading_operand(p, array[3]);
    case SpvOpCompositeConstruct:
    case SpvOpConstantComposite:
        return shading_operand(p, array[3 + extract[4]]);
    case SpvOpConstantNull:
    case SpvOpUndef:
        return TEXT(p, "%s(0)", shading_type(p, module_shape(p->m, extract[1]), false));
    default:
        refuse(p, "vector of 64-bit integers");
    }
}

const char *shading_expression(const struct shading *p, const uint32_t *inst)
{
    switch (opcode_of(inst)) {
    case SpvOpCompositeExtract:
        return is_array(p, module_type_of(p->m, inst[3])) ? element_of(p, inst) : each_lane(p, inst, lane_expression);
    case SpvOpBitcast: {
        struct shape to = shape_of_id(p, inst[2]);
        struct shape from = shape_of_id(p, inst[3]);
        bool packs = !p->is_hlsl && to.lanes + from.lanes == 3;
        return packs ? reinterpreted(p, to.kind, 64, shading_operand(p, inst[3])) : each_lane(p, inst, lane_expression);
    }
    case SpvOpFunctionCall:
        return call(p, shading_name(p, inst[3]), inst, 4);
    case SpvOpExtInst:
        return call(p, extended_name(p, inst), inst, 5);
    case SpvOpDot:
        return call(p, "dot", inst, 3);
    default:
        return each_lane(p, inst, lane_expression);
    }
}
