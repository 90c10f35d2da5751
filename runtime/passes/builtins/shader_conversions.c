// A shader's conversions under strict arithmetic: between floats and integers, and between floats and the bits of
// halves. A shader's integer types may be signed, and the library's are not.
#include "passes/builtins/controls.h"
#include "passes/builtins/lower.h"

static uint32_t unsigned_twin(struct linker *l, uint32_t type)
{
    struct shape s = module_shape(l->user, type);
    return is_of_kind(s, KIND_INT) ? value_type(l->e, KIND_INT, s.bits, s.lanes) : type;
}

// The library's quicker function for a conversion between 32 bits and 32, or NULL.
static const char *word_conversion(uint32_t opcode, struct shape from, struct shape to)
{
    if (from.bits != 32 || to.bits != 32 || opcode == SpvOpConvertSToF)
        return NULL;
    return opcode == SpvOpConvertUToF   ? "shader_from_uint"
           : opcode == SpvOpConvertFToS ? "shader_to_int"
                                        : "shader_to_uint";
}

// Zero if the instruction stays.
static uint32_t emit_conversion(struct linker *l, struct code *f, const uint32_t *inst, struct modifiers modifiers)
{
    uint32_t opcode = opcode_of(inst);
    bool is_to_integer = opcode == SpvOpConvertFToS || opcode == SpvOpConvertFToU;
    struct shape from = module_shape(l->user, type_of(l->e, inst[3]));
    struct shape to = module_shape(l->user, inst[1]);
    if (!is_of_kind(from, is_to_integer ? KIND_FLOAT : KIND_INT) ||
        !is_of_kind(to, is_to_integer ? KIND_INT : KIND_FLOAT) || from.lanes != to.lanes ||
        module_decoration(l->user, inst[2], SpvDecorationFPRoundingMode))
        return 0;
    const char *name = word_conversion(opcode, from, to);
    bool is_plain = !name && !is_to_integer && (from.bits < 64 || to.bits == 64);
    // RoundingModeRTZ holds for the conversion of an integer too.
    if (is_plain || (!is_to_integer && l->in_force & to.bits))
        return 0;
    uint32_t type = unsigned_twin(l, inst[1]);
    uint32_t operand = emit_bitcast(f, unsigned_twin(l, type_of(l->e, inst[3])), inst[3]);
    if (name)
        return emit_library_call(l, f, name, type, &operand, 1);
    modifiers.saturated = is_to_integer;
    struct call call = lower_instruction(l, (const uint32_t[]){inst[0], type, 0, operand}, modifiers);
    return call.function ? emit_call(f, 0, type, call.function, &operand, 1) : 0;
}

static uint32_t emit_pack(struct linker *l, struct code *f, uint32_t pair)
{
    struct editor *e = l->e;
    uint32_t word = scalar_type(e, KIND_INT, 32);
    uint32_t halves = emit_library_call(l, f, "shader_pack_half", vector_type(e, word, 2), &pair, 1);
    uint32_t high = EMIT(f, SpvOpShiftLeftLogical, word, emit_lane(f, halves, 1), uint_constant(e, 16));
    return EMIT(f, SpvOpBitwiseOr, word, emit_lane(f, halves, 0), high);
}

static uint32_t emit_unpack(struct linker *l, struct code *f, uint32_t type, uint32_t packed)
{
    uint32_t word = scalar_type(l->e, KIND_INT, 32);
    uint32_t low = emit_bitcast(f, word, packed);
    uint32_t halves =
        emit_vector(f, 0, WORDS(low, EMIT(f, SpvOpShiftRightLogical, word, low, uint_constant(l->e, 16))));
    return emit_library_call(l, f, "shader_unpack_half", type, &halves, 1);
}

static bool has_shape(const struct linker *l, uint32_t type, enum kind kind, uint32_t lanes)
{
    struct shape s = module_shape(l->user, type);
    return is_of_kind(s, kind) && s.bits == 32 && (!lanes || s.lanes == lanes);
}

static uint32_t emit_half_bits(struct linker *l, struct code *f, const uint32_t *inst)
{
    bool quantizes = opcode_of(inst) == SpvOpQuantizeToF16;
    bool packs = !quantizes && inst[4] == GLSLstd450PackHalf2x16;
    uint32_t operand = inst[length_of(inst) - 1];
    uint32_t given = type_of(l->e, operand);
    bool fits = quantizes ? given == inst[1] && has_shape(l, given, KIND_FLOAT, 0)
                          : has_shape(l, packs ? given : inst[1], KIND_FLOAT, 2) &&
                                has_shape(l, packs ? inst[1] : given, KIND_INT, 1);
    if (!fits)
        module_fail(l->c, l->user, inst, "a conversion to or from half has operands of the wrong types");
    if (l->in_force & 32)
        return 0;
    return quantizes ? emit_library_call(l, f, "shader_quantize", given, &operand, 1)
           : packs   ? emit_pack(l, f, operand)
                     : emit_unpack(l, f, inst[1], operand);
}

bool is_shader_conversion(const struct linker *l, const uint32_t *inst)
{
    uint32_t opcode = opcode_of(inst);
    return (opcode >= SpvOpConvertFToU && opcode <= SpvOpConvertUToF) || opcode == SpvOpQuantizeToF16 ||
           (module_is_glsl_call(l->user, inst) &&
            (inst[4] == GLSLstd450PackHalf2x16 || inst[4] == GLSLstd450UnpackHalf2x16));
}

void lower_shader_conversion(struct linker *l, const uint32_t *inst, struct modifiers modifiers)
{
    if (!l->options->strict_arithmetic || modifiers.in_library)
        return;
    l->current = inst;
    struct code f = {.e = l->e, .id = modifiers.function};
    uint32_t result =
        is_conversion(opcode_of(inst)) ? emit_conversion(l, &f, inst, modifiers) : emit_half_bits(l, &f, inst);
    if (!result)
        return;
    PUT(&f, type_of(l->e, result) == inst[1] ? SpvOpCopyObject : SpvOpBitcast, inst[1], inst[2], result);
    replace_instructions(l->e, inst, inst + length_of(inst), f.words);
    drop_arithmetic_decorations(l->e, inst[2]);
}
