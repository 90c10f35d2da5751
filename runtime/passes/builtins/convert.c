// Conversions. Each is at most one step that rounds, which the library does, between steps that are exact.
#include "passes/builtins/makers.h"

#include <stdio.h>

struct conversion {
    struct linker *l;
    struct code code;
    struct shape from, to;
    bool from_signed, to_signed;
    uint32_t mode;
};

static bool is_from_float(uint32_t opcode)
{
    return opcode == SpvOpConvertFToU || opcode == SpvOpConvertFToS || opcode == SpvOpFConvert;
}

static bool is_to_float(uint32_t opcode)
{
    return opcode == SpvOpConvertUToF || opcode == SpvOpConvertSToF || opcode == SpvOpFConvert;
}

bool is_plain_conversion(const struct linker *l, const struct request *r)
{
    if (r->opcode == SpvOpFConvert || r->opcode == SpvOpSatConvertSToU || r->opcode == SpvOpSatConvertUToS)
        return false;
    // A device may reach a narrow format through a wider one, and so round twice.
    return !is_to_float(r->opcode) || shape_of(l->e, r->types[0]).bits < 64 ||
           shape_of(l->e, r->result_type).bits == 64;
}

static uint32_t integers(struct conversion *v, uint32_t bits)
{
    return value_type(v->code.e, KIND_INT, bits, v->to.lanes);
}

// The library takes and gives the narrow side of a floating conversion as bits.
static uint32_t emit_widen(struct conversion *v, uint32_t value, uint32_t bits)
{
    uint32_t narrow = emit_bitcast(&v->code, integers(v, v->from.bits), value);
    uint32_t type = value_type(v->code.e, KIND_FLOAT, bits, v->to.lanes);
    return emit_library_call(v->l, &v->code, bits == 32 ? "widen_to_float" : "widen_to_double", type, &narrow, 1);
}

static uint32_t emit_round_to_format(struct conversion *v, const char *verb, uint32_t value)
{
    char name[32];
    snprintf(name, sizeof name, "%s_to_%s", verb, element_name(v->to));
    uint32_t type = integers(v, v->to.bits);
    uint32_t bits = emit_library_call(v->l, &v->code, name, type, WORDS(value, uint_constant(v->code.e, v->mode)));
    return emit_bitcast(&v->code, v->code.result_type, bits);
}

static uint64_t largest(uint32_t bits, bool is_signed)
{
    return UINT64_MAX >> (64 - bits + is_signed);
}

// Clamps in the source's type, to those ends of the result's range that lie inside the source's.
static uint32_t emit_saturate(struct conversion *v, uint32_t value, bool is_signed)
{
    struct code *f = &v->code;
    uint32_t type = type_of(f->e, value);
    uint32_t bits = shape_of(f->e, type).bits;
    uint64_t high = largest(v->to.bits, v->to_signed);
    if (high < largest(bits, is_signed))
        value = emit_extended(v->l, f, is_signed ? OpenCLstd_SMin : OpenCLstd_UMin, type,
                              WORDS(value, int_constant(f->e, type, high)));
    if (is_signed && (!v->to_signed || v->to.bits < bits))
        value = emit_extended(v->l, f, OpenCLstd_SMax, type,
                              WORDS(value, int_constant(f->e, type, v->to_signed ? ~high : 0)));
    return value;
}

// OpenCL leaves the result open out of range, unless it saturates. Runtimes agree on the low bits of an int.
static uint32_t float_to_integer(struct conversion *v, uint32_t value, bool saturates)
{
    if (v->from.bits == 16)
        value = emit_widen(v, value, 32);
    char name[32];
    snprintf(name, sizeof name, "round_to_%s%s", v->to_signed ? "" : "u", element_name(v->to));
    bool wraps = !saturates && v->to.bits < 32;
    uint32_t type = wraps ? integers(v, 32) : v->code.result_type;
    value = emit_library_call(v->l, &v->code, wraps ? "round_to_int" : name, type,
                              WORDS(value, uint_constant(v->code.e, v->mode)));
    return emit_resize(&v->code, v->code.result_type, value, false);
}

static uint32_t integer_to_float(struct conversion *v, uint32_t opcode, uint32_t value)
{
    // Each format holds every integer of half its width, and int to the nearest float is plain arithmetic.
    if (v->from.bits < v->to.bits || (v->from.bits == 32 && v->to.bits == 32 && v->mode == SpvFPRoundingModeRTE))
        return EMIT(&v->code, opcode, v->code.result_type, value);
    value = emit_resize(&v->code, integers(v, v->from.bits == 64 ? 64 : 32), value, v->from_signed);
    return emit_round_to_format(v, v->from_signed ? "signed" : "unsigned", value);
}

static uint32_t emit_conversion(struct conversion *v, const struct request *r, uint32_t value)
{
    if (r->opcode == SpvOpFConvert && v->from.bits == v->to.bits)
        return value;
    if (r->opcode == SpvOpFConvert)
        return v->from.bits < v->to.bits ? emit_widen(v, value, v->to.bits) : emit_round_to_format(v, "narrow", value);
    if (is_from_float(r->opcode))
        return float_to_integer(v, value, r->literals[1]);
    if (is_to_float(r->opcode))
        return integer_to_float(v, r->opcode, value);
    if (r->literals[1] || v->from_signed != v->to_signed)
        value = emit_saturate(v, value, v->from_signed);
    return emit_resize(&v->code, r->result_type, value, v->from_signed);
}

uint32_t lower_conversion(struct linker *l, const struct request *r)
{
    uint32_t op = r->opcode;
    struct conversion v = {
        .l = l,
        .from = shape_of(l->e, r->types[0]),
        .to = shape_of(l->e, r->result_type),
        .from_signed = op == SpvOpConvertSToF || op == SpvOpSConvert || op == SpvOpSatConvertSToU,
        .to_signed = op == SpvOpConvertFToS || op == SpvOpSConvert || op == SpvOpSatConvertUToS,
    };
    if (!is_of_kind(v.from, is_from_float(op) ? KIND_FLOAT : KIND_INT) ||
        !is_of_kind(v.to, is_to_float(op) ? KIND_FLOAT : KIND_INT) || v.from.lanes != v.to.lanes)
        return 0;
    uint32_t usual = is_to_float(op) ? SpvFPRoundingModeRTE : SpvFPRoundingModeRTZ;
    v.mode = r->literals[0] ? r->literals[0] - 1 : usual;
    begin_request(l, &v.code, r);
    return end_helper(&v.code, emit_conversion(&v, r, v.code.parameters[0]));
}
