// The expression for each instruction.
#include "emit/source/opencl.h"
#include "emit/source/operators.h"

#include <inttypes.h>

static const struct infix float_operators[] = {
    {SpvOpFAdd, .symbol = "+"},
    {SpvOpFSub, .symbol = "-"},
    {SpvOpFMul, .symbol = "*"},
    {SpvOpFDiv, .symbol = "/"},
    {SpvOpFOrdEqual, .symbol = "=="},
    {SpvOpFUnordNotEqual, .symbol = "!="},
    {SpvOpFOrdLessThan, .symbol = "<"},
    {SpvOpFOrdLessThanEqual, .symbol = "<="},
    {SpvOpFOrdGreaterThan, .symbol = ">"},
    {SpvOpFOrdGreaterThanEqual, .symbol = ">="},
    {SpvOpFUnordLessThan, .symbol = ">=", true},
    {SpvOpFUnordLessThanEqual, .symbol = ">", true},
    {SpvOpFUnordGreaterThan, .symbol = "<=", true},
    {SpvOpFUnordGreaterThanEqual, .symbol = "<", true},
};

struct shape shape_of_value(const struct printer *p, uint32_t id)
{
    return module_shape(p->m, module_type_of(p->m, id));
}

static const char *type_of_result(const struct printer *p, const uint32_t *inst)
{
    return type_name(p, module_shape(p->m, inst[1]), false);
}

// A number is written by its bits, which no option of the compiler can round.
static const char *scalar_constant(const struct printer *p, const uint32_t *inst, bool is_lane)
{
    struct shape s = module_shape(p->m, inst[1]);
    if (s.kind == KIND_BOOL)
        return opcode_of(inst) != SpvOpConstantTrue ? "0" : is_lane ? "-1" : "1";
    uint64_t bits =
        opcode_of(inst) != SpvOpConstant ? 0 : inst[3] | (length_of(inst) > 4 ? (uint64_t)inst[4] << 32 : 0);
    const char *cast = s.bits == 8 ? "(uchar)" : s.bits == 16 ? "(ushort)" : "";
    const char *digits = TEXT(p, "%s%#" PRIx64 "U%s", cast, bits, s.bits == 64 ? "L" : "");
    return s.kind == KIND_FLOAT ? TEXT(p, "as_%s(%s)", element_name(s), digits) : digits;
}

static const char *vector_constant(const struct printer *p, const uint32_t *inst)
{
    bool is_uniform = true;
    for (uint32_t at = 4; at < length_of(inst); at++)
        is_uniform &= inst[at] == inst[3];
    struct text lanes = {.c = p->c};
    for (uint32_t at = 3; at < length_of(inst) && (at == 3 || !is_uniform); at++)
        add_text(&lanes, "%s%s", at > 3 ? ", " : "", scalar_constant(p, module_definition(p->m, inst[at]), true));
    return TEXT(p, "((%s)(%s))", type_of_result(p, inst), lanes.data ? lanes.data : "0");
}

const char *operand(const struct printer *p, uint32_t id)
{
    const uint32_t *inst = module_definition(p->m, id);
    if (inst >= p->m->section_end[SECTION_GLOBALS] && opcode_of(inst) != SpvOpUndef)
        return TEXT(p, "_%u", id);
    switch (opcode_of(inst)) {
    case SpvOpConstant:
    case SpvOpConstantTrue:
    case SpvOpConstantFalse:
        return scalar_constant(p, inst, false);
    case SpvOpConstantComposite:
        return vector_constant(p, inst);
    case SpvOpConstantNull:
    case SpvOpUndef:
        return TEXT(p, "((%s)0)", type_of_result(p, inst));
    default:
        fail(p->c, CLCSPV_UNSUPPORTED, "the library's %s cannot be written as OpenCL C", opcode_name(opcode_of(inst)));
    }
}

static const char *signed_if(const struct printer *p, bool is_signed, uint32_t id)
{
    return is_signed ? with_sign(p, shape_of_value(p, id), true, operand(p, id)) : operand(p, id);
}

// Converts each lane as a C cast does. The driver's convert_TYPE is avoided, since that may be a call.
static const char *convert(const struct printer *p, struct shape to, bool is_signed, const char *value)
{
    const char *type = value_type_name(p, to, is_signed);
    return to.lanes > 1 ? TEXT(p, "__builtin_convertvector(%s, %s)", value, type) : TEXT(p, "(%s)(%s)", type, value);
}

// In OpenCL C, comparing two vectors gives lanes as wide as the operands' lanes. This makes them the ints that stand
// for bools here.
static const char *as_truth(const struct printer *p, const uint32_t *inst, const char *value)
{
    struct shape compared = shape_of_value(p, inst[3]);
    bool fits = compared.lanes == 1 || compared.bits == 32 || compared.kind == KIND_BOOL;
    return fits ? value : convert(p, module_shape(p->m, inst[1]), true, value);
}

static const char *binary(const struct printer *p, const uint32_t *inst, const struct infix *b)
{
    struct shape result = module_shape(p->m, inst[1]);
    struct shape first = shape_of_value(p, inst[3]);
    const char *left = signed_if(p, b->sign, inst[3]);
    const char *right = shape_of_value(p, inst[4]).bits == first.bits ? signed_if(p, b->sign, inst[4])
                                                                      : convert(p, first, b->sign, operand(p, inst[4]));
    // C would promote a narrow integer to int, which may not overflow.
    bool is_promoted = result.kind == KIND_INT && result.bits < 32 && result.lanes == 1;
    const char *value = TEXT(p, b->is_negated ? "!(%s%s %s %s)" : "%s%s %s %s", is_promoted && !b->sign ? "(uint)" : "",
                             left, b->symbol, right);
    if (result.kind == KIND_BOOL)
        return as_truth(p, inst, value);
    return is_promoted ? convert(p, result, false, value) : b->sign ? with_sign(p, result, false, value) : value;
}

static const char *selection(const struct printer *p, const uint32_t *inst)
{
    struct shape mask = module_shape(p->m, inst[1]);
    const char *condition = operand(p, inst[3]);
    if (shape_of_value(p, inst[3]).lanes > 1 && mask.kind != KIND_BOOL && mask.bits != 32) {
        mask.kind = KIND_INT;
        condition = convert(p, mask, true, condition);
    }
    return TEXT(p, "%s ? %s : %s", condition, operand(p, inst[4]), operand(p, inst[5]));
}

static const char *rounding_suffix(uint32_t mode)
{
    static const char *const suffixes[] = {"_rte", "_rtz", "_rtp", "_rtn"};
    return suffixes[mode % COUNT_OF(suffixes)];
}

static const char *conversion(const struct printer *p, const uint32_t *inst)
{
    uint32_t op = opcode_of(inst);
    struct shape to = module_shape(p->m, inst[1]);
    bool from_signed = op == SpvOpConvertSToF || op == SpvOpSConvert || op == SpvOpSatConvertSToU;
    bool to_signed = op == SpvOpConvertFToS || op == SpvOpSConvert || op == SpvOpSatConvertUToS;
    bool saturates = op == SpvOpSatConvertSToU || op == SpvOpSatConvertUToS ||
                     module_decoration(p->m, inst[2], SpvDecorationSaturatedConversion);
    const uint32_t *rounding = module_decoration(p->m, inst[2], SpvDecorationFPRoundingMode);
    const char *value = signed_if(p, from_signed, inst[3]);
    value = !saturates && !rounding
                ? convert(p, to, to_signed, value)
                : TEXT(p, "convert_%s%s%s(%s)", value_type_name(p, to, to_signed), saturates ? "_sat" : "",
                       rounding ? rounding_suffix(rounding[3]) : "", value);
    return to_signed ? with_sign(p, to, false, value) : value;
}

static const char *lane(const struct printer *p, uint32_t vector, uint32_t index)
{
    return TEXT(p, "%s.s%x", operand(p, vector), index);
}

// OpVectorShuffle. An undefined lane, 0xFFFFFFFF, takes the first lane's value.
static const char *shuffle(const struct printer *p, const uint32_t *inst)
{
    uint32_t in_first = shape_of_value(p, inst[3]).lanes;
    struct text lanes = {.c = p->c};
    for (uint32_t at = 5; at < length_of(inst); at++) {
        uint32_t pick = inst[at] == UINT32_MAX ? 0 : inst[at];
        add_text(&lanes, "%s%s", at > 5 ? ", " : "",
                 pick < in_first ? lane(p, inst[3], pick) : lane(p, inst[4], pick - in_first));
    }
    return TEXT(p, "(%s)(%s)", type_of_result(p, inst), lanes.data ? lanes.data : "0");
}

// Bit N is set if operand N is a signed integer, or points to one.
static unsigned signed_operands(const struct builtin_row *row)
{
    unsigned found = 0;
    for (unsigned i = 0; row->signature && row->signature[i + 1]; i++) {
        char letter = row->signature[i + 1];
        found |= (unsigned)(letter == 'i' || letter == 'I' || (letter == 'r' && starts_with(row->name, "s_"))) << i;
    }
    return found;
}

static const char *arguments(const struct printer *p, const uint32_t *ids, uint32_t count, unsigned are_signed)
{
    struct text list = {.c = p->c};
    for (uint32_t i = 0; i < count; i++)
        add_text(&list, "%s%s", i ? ", " : "", signed_if(p, i < MAX_PARAMETERS && are_signed >> i & 1, ids[i]));
    return list.data ? list.data : "";
}

// In builtins.tsv the name of a load or a store has N for the number of lanes and MODE for the rounding, as in
// vstore_halfN_MODE.
static const char *access_name(const struct printer *p, const uint32_t *inst, const struct builtin_row *row)
{
    unsigned lanes = shape_of_value(p, row->lowering == LOWERING_LOAD ? inst[2] : inst[5]).lanes;
    int stem = (int)strcspn(row->source, "NM");
    return TEXT(p, "%.*s%.0u%s", stem - (row->source[stem] == 'M'), row->source, lanes > 1 ? lanes : 0,
                strstr(row->source, "MODE") ? rounding_suffix(inst[length_of(inst) - 1]) : "");
}

// An instruction that the target leaves native is printed as a call of the driver's builtin.
static const char *native_call(const struct printer *p, const uint32_t *inst)
{
    bool is_extended = opcode_of(inst) == SpvOpExtInst;
    const struct builtin_row *row = is_extended ? extended_builtin(inst[4]) : core_builtin(opcode_of(inst));
    bool moves = row && (row->lowering == LOWERING_LOAD || row->lowering == LOWERING_STORE);
    if (!row || !(moves || row->signature))
        fail(p->c, CLCSPV_UNSUPPORTED, "the library's %s cannot be written as OpenCL C",
             row ? row->name : opcode_name(opcode_of(inst)));
    uint32_t count = moves ? 2U + (row->lowering == LOWERING_STORE) : (uint32_t)strlen(row->signature) - 1;
    const char *call = TEXT(p, "%s(%s)", moves ? access_name(p, inst, row) : row->source,
                            arguments(p, inst + (is_extended ? 5 : 3), count, signed_operands(row)));
    return row->gives_bool ? as_truth(p, inst, call) : with_sign(p, module_shape(p->m, inst[1]), false, call);
}

// The only imports are LLVM's intrinsics, such as llvm.fma.v4f32.
static const char *call(const struct printer *p, const uint32_t *inst)
{
    const char *import = module_linkage_name(p->c, p->m, inst[3], SpvLinkageTypeImport);
    const char *intrinsic = import ? import + strlen("llvm.") : NULL;
    const char *name = import ? TEXT(p, "__builtin_elementwise_%.*s", (int)strcspn(intrinsic, "."), intrinsic)
                              : module_name(p->c, p->m, inst[3]);
    return TEXT(p, "%s(%s)", name, arguments(p, inst + 4, length_of(inst) - 4, 0));
}

static const char *comparison_of_two(const struct printer *p, const uint32_t *inst)
{
    const char *a = operand(p, inst[3]);
    const char *b = operand(p, inst[4]);
    uint32_t op = opcode_of(inst);
    const char *value = op == SpvOpOrdered || op == SpvOpUnordered ? TEXT(p, "(%s == %s) & (%s == %s)", a, a, b, b)
                                                                   : TEXT(p, "(%s < %s) | (%s > %s)", a, b, a, b);
    return as_truth(p, inst, op == SpvOpUnordered || op == SpvOpFUnordEqual ? TEXT(p, "!(%s)", value) : value);
}

const char *expression(const struct printer *p, const uint32_t *inst)
{
    uint32_t op = opcode_of(inst);
    const struct infix *infix = integer_operator(op);
    if (infix)
        return binary(p, inst, infix);
    for (const struct infix *b = float_operators; b < float_operators + COUNT_OF(float_operators); b++)
        if (b->opcode == op)
            return binary(p, inst, b);
    if (is_conversion(op))
        return conversion(p, inst);
    switch (op) {
    case SpvOpCopyObject:
        return operand(p, inst[3]);
    case SpvOpBitcast:
        return TEXT(p, shape_of_value(p, inst[2]).is_pointer ? "(%s)%s" : "as_%s(%s)", type_of_result(p, inst),
                    operand(p, inst[3]));
    case SpvOpFNegate:
    case SpvOpSNegate:
        return TEXT(p, "-%s", operand(p, inst[3]));
    case SpvOpNot:
        return TEXT(p, "~%s", operand(p, inst[3]));
    case SpvOpLogicalNot:
        return TEXT(p, "!%s", operand(p, inst[3]));
    case SpvOpAny:
    case SpvOpAll:
        return TEXT(p, op == SpvOpAny ? "any(%s)" : "all(%s)", operand(p, inst[3]));
    case SpvOpOrdered:
    case SpvOpUnordered:
    case SpvOpLessOrGreater:
    case SpvOpFOrdNotEqual:
    case SpvOpFUnordEqual:
        return comparison_of_two(p, inst);
    case SpvOpSelect:
        return selection(p, inst);
    case SpvOpCompositeExtract:
        return TEXT(p, "%s%s", lane(p, inst[3], inst[4]), shape_of_value(p, inst[2]).kind == KIND_BOOL ? " & 1" : "");
    case SpvOpVectorShuffle:
        return shuffle(p, inst);
    case SpvOpInBoundsPtrAccessChain:
    case SpvOpPtrAccessChain:
        return TEXT(p, "%s + %s", operand(p, inst[3]), signed_if(p, true, inst[4]));
    case SpvOpFunctionCall:
        return call(p, inst);
    default:
        return native_call(p, inst);
    }
}
