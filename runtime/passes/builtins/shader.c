// Turns a shader's instructions of GLSL.std.450 into the builtins that they answer to.
#include "env/glsl.h"
#include "passes/builtins/lower.h"

// An instruction that is being replaced, and the code that takes its place.
struct site {
    struct linker *l;
    const uint32_t *inst;
    const struct glsl_row *row;
    struct modifiers modifiers;
    struct code f;
    uint32_t operands[MAX_ARGUMENTS], count;
    uint32_t type; // of the first operand
};

static _Noreturn void refuse_types(const struct site *s)
{
    module_fail(s->l->c, s->l->user, s->inst, "%s has operands of the wrong types",
                grammar_find(&glsl_grammar, s->row->number)->name);
}

// The width of an integer type with the first operand's lanes. Unlike the library's, it may be signed.
static uint32_t integer_bits(const struct site *s, uint32_t type)
{
    struct shape shape = module_shape(s->l->user, type);
    if (!is_of_kind(shape, KIND_INT) || shape.lanes != shape_of(s->l->e, s->type).lanes)
        refuse_types(s);
    return shape.bits;
}

static uint32_t words_like(const struct site *s)
{
    return value_type(s->l->e, KIND_INT, 32, shape_of(s->l->e, s->type).lanes);
}

static uint32_t emit_signed_cast(struct site *s, uint32_t type, uint32_t value, bool changes_width)
{
    return changes_width ? EMIT(&s->f, SpvOpSConvert, type, value) : emit_bitcast(&s->f, type, value);
}

// Ldexp's exponent as a word. A longer one saturates.
static uint32_t emit_exponent(struct site *s, uint32_t exponent)
{
    struct editor *e = s->l->e;
    uint32_t type = type_of(e, exponent);
    uint32_t bits = integer_bits(s, type);
    uint32_t words = words_like(s);
    uint32_t word = emit_signed_cast(s, words, exponent, bits != 32);
    if (bits <= 32)
        return word;
    uint32_t truths = value_type(e, KIND_BOOL, 0, shape_of(e, words).lanes);
    uint32_t fits = EMIT(&s->f, SpvOpIEqual, truths, EMIT(&s->f, SpvOpSConvert, type, word), exponent);
    uint32_t signs = EMIT(&s->f, SpvOpShiftRightArithmetic, type, exponent, int_constant(e, words, 63));
    uint32_t limit = EMIT(&s->f, SpvOpBitwiseXor, words, EMIT(&s->f, SpvOpSConvert, words, signs),
                          int_constant(e, words, INT32_MAX));
    return EMIT(&s->f, SpvOpSelect, words, fits, word, limit);
}

static void call_builtin(struct site *s)
{
    if (s->row->number == GLSLstd450Ldexp)
        s->operands[1] = emit_exponent(s, s->operands[1]);
    uint32_t *inst = extended_instruction(s->l, s->row->builtin, s->inst[1], s->operands, s->count);
    inst[2] = s->inst[2];
    enum flush_outcome outcome = emit_flushed(s->l, &s->f, inst, s->modifiers);
    if (outcome == FLUSHED_BY_CODE)
        return;
    struct call call = outcome == FLUSHED_BY_DEVICE ? (struct call){0} : lower_instruction(s->l, inst, s->modifiers);
    if (call.function)
        emit_call(&s->f, s->inst[2], s->inst[1], call.function, call.arguments, call.count);
    // What the check has tried is the instruction that leaves nothing open: NMin for FMin, RoundEven for Round.
    else if (s->row->form == GLSL_LOOSER && is_right_when_normal(s->l, s->row->builtin, shape_of(s->l->e, s->type)))
        emit_as_glsl(s->l, &s->f, inst);
    else
        s->f.words.count = 0;
}

// The type of the second result, or zero if only an untyped pointer tells of it.
static uint32_t second_type(const struct site *s)
{
    const struct module *m = s->l->user;
    const uint32_t *holder = module_definition(m, s->count == 2 ? module_type_of(m, s->operands[1]) : s->inst[1]);
    bool fits = holder && (s->count == 2 ? is_pointer_type(holder) && s->inst[1] == s->type
                                         : opcode_of(holder) == SpvOpTypeStruct && length_of(holder) == 4);
    if (!fits)
        refuse_types(s);
    return s->count == 2 ? pointee_type(holder) : holder[3];
}

static void call_for_both(struct site *s)
{
    struct editor *e = s->l->e;
    uint32_t wanted = second_type(s);
    uint32_t pointer = s->count == 2 ? s->operands[1] : 0;
    bool is_whole_part = s->row->builtin == OpenCLstd_Modf;
    uint32_t given = is_whole_part ? s->type : words_like(s);
    uint32_t pair = emit_both_results(s->l, &s->f, s->row->builtin, *s->operands, given);
    uint32_t first = emit_as(&s->f, pointer ? s->inst[2] : 0, SpvOpCompositeExtract, s->type, WORDS(pair, 0));
    uint32_t second = EMIT(&s->f, SpvOpCompositeExtract, given, pair, 1);
    if (wanted && !is_whole_part)
        second = emit_signed_cast(s, wanted, second, integer_bits(s, wanted) != 32);
    const uint32_t *type = definition_of(e, type_of(e, pointer));
    if (!pointer)
        emit_as(&s->f, s->inst[2], SpvOpCompositeConstruct, s->inst[1], WORDS(first, second));
    else if (type[2] == SpvStorageClassPhysicalStorageBuffer)
        PUT(&s->f, SpvOpStore, pointer, second, SpvMemoryAccessAlignedMask,
            module_shape(e->m, wanted ? wanted : s->type).bits / 8U);
    else
        PUT(&s->f, SpvOpStore, pointer, second);
}

static bool is_relaxed(const struct linker *l, const uint32_t *inst)
{
    return module_decoration(l->user, result_of(inst), SpvDecorationRelaxedPrecision);
}

void lower_glsl_instruction(struct linker *l, const uint32_t *inst, struct modifiers modifiers)
{
    struct site s = {l, inst, glsl_row(inst[4]), modifiers, {.e = l->e, .id = modifiers.function}, .count = 0};
    // What an earlier link left in the library's code may stand for a rough function.
    if (!s.row || is_relaxed(l, inst) || modifiers.in_library)
        return;
    // GLSL lets a driver split an Fma.
    if (inst[4] == GLSLstd450Fma && !l->options->strict_arithmetic)
        return;
    s.modifiers.is_glsl = true;
    const struct grammar_instruction *g = grammar_find(&glsl_grammar, inst[4]);
    s.count = length_of(inst) - 5;
    if (s.count != strlen(g->operands))
        module_fail(l->c, l->user, inst, "%s takes %zu operands, not %u", g->name, strlen(g->operands), s.count);
    memcpy(s.operands, inst + 5, s.count * sizeof *inst);
    s.type = type_of(l->e, inst[5]);
    l->current = inst;
    struct request r = {SpvOpExtInst, s.row->builtin, s.type, 1, .types = {s.type}};
    bool needs_code = s.row->form == GLSL_OUTPUT || inst[4] == GLSLstd450Ldexp;
    if (!is_of_kind(shape_of(l->e, s.type), KIND_FLOAT) || (needs_code && is_left(l, &r, modifiers)))
        return;

    if (s.row->form == GLSL_OUTPUT)
        call_for_both(&s);
    else
        call_builtin(&s);
    if (!s.f.words.count)
        return;
    replace_instructions(l->e, inst, inst + length_of(inst), s.f.words);
    drop_arithmetic_decorations(l->e, inst[2]);
}

bool is_shader_math(const struct linker *l, const uint32_t *inst)
{
    uint32_t opcode = opcode_of(inst);
    bool converts = opcode == SpvOpFConvert && l->options->strict_arithmetic;
    if (!converts && !core_builtin(opcode)->is_operator && opcode != SpvOpDot && opcode != SpvOpFMod &&
        opcode != SpvOpFRem && opcode != SpvOpIsNan && opcode != SpvOpIsInf)
        return false;
    // A half that the shader may only store and convert cannot be passed to a function, and one that it converts with
    // a rounding mode must go straight to its store.
    struct shape operand = shape_of(l->e, type_of(l->e, inst[3]));
    struct shape result = shape_of(l->e, inst[1]);
    bool has_half = operand.bits == 16 || result.bits == 16;
    return is_of_kind(operand, KIND_FLOAT) && is_value(result) && !is_relaxed(l, inst) &&
           (!has_half || module_has_capability(l->user, SpvCapabilityFloat16)) &&
           !module_decoration(l->user, inst[2], SpvDecorationFPRoundingMode);
}

void rewrite_as_glsl(struct linker *l, const uint32_t *inst)
{
    struct code f = {.e = l->e};
    emit_as_glsl(l, &f, inst);
    replace_instructions(l->e, inst, inst + length_of(inst), f.words);
}

void drop_opencl_sets(struct editor *e)
{
    FOR_INSTRUCTIONS (inst, e->m->words + HEADER_WORDS, e->m->section_end[SECTION_IMPORTS]) {
        if (opcode_of(inst) == SpvOpExtInstImport && id_map_get(&e->m->opencl_sets, inst[1])) {
            delete_instruction(e, inst);
            drop_annotations(e, inst[1]);
        }
    }
}
