// Turns arithmetic, comparisons and conversions into calls of generic/soft/, one for each lane.
#include "passes/soft_double/soft.h"
#include "spirv/names.h"

enum { MAX_OPERANDS = 3 };

// What an entry point's execution modes ask of 32-bit floats.
enum { TO_NEAREST = 1, TO_ZERO = 2, TO_INFINITY = 4, PRESERVES = 8, FLUSHES = 16 };

struct operation {
    const char *name; // of the library's function, without its prefix and its suffix
    uint32_t opcode;
    uint32_t result_type;
    const uint32_t *operands;
    uint32_t count;
    uint32_t controls; // TO_ZERO and FLUSHES, for a conversion between float and double
};

static uint32_t control_of(const uint32_t *mode)
{
    switch (opcode_of(mode) == SpvOpExecutionMode && length_of(mode) == 4 && mode[3] == 32 ? mode[2]
                                                                                           : SpvExecutionModeMax) {
    case SpvExecutionModeRoundingModeRTZ:
        return TO_ZERO;
    case SpvExecutionModeRoundingModeRTPINTEL:
    case SpvExecutionModeRoundingModeRTNINTEL:
        return TO_INFINITY;
    case SpvExecutionModeDenormPreserve:
        return PRESERVES;
    case SpvExecutionModeDenormFlushToZero:
        return FLUSHES;
    default:
        return 0;
    }
}

void find_float_controls(struct soft *s)
{
    struct id_map declared = {0};
    FOR_INSTRUCTIONS (inst, s->m->words + HEADER_WORDS, s->m->section_end[SECTION_MODES])
        if (control_of(inst))
            id_map_set(s->c, &declared, inst[1], id_map_get(&declared, inst[1]) | control_of(inst));
    FOR_INSTRUCTIONS (inst, s->m->words + HEADER_WORDS, s->m->section_end[SECTION_ENTRY_POINTS]) {
        if (opcode_of(inst) != SpvOpEntryPoint || !declared.count)
            continue;
        uint32_t controls = id_map_get(&declared, inst[2]);
        controls |= controls & (TO_ZERO | TO_INFINITY) ? 0 : TO_NEAREST;
        for (uint32_t bit = 1; bit <= FLUSHES; bit *= 2)
            if (controls & bit)
                mark_reached_functions(s->c, s->m, inst[2], &s->controls, bit, bit);
    }
}

// The float controls that an OpFConvert in `function` must follow. A conversion in a library function is a step of a
// builtin, and follows none.
static uint32_t controls_for(const struct soft *s, const struct operation *o, uint32_t function)
{
    uint32_t controls = id_map_get(&s->controls, function);
    if (!controls || o->opcode != SpvOpFConvert || is_reserved(module_name(s->c, s->m, function)))
        return 0;
    if (module_shape(s->m, o->result_type).bits != 32)
        controls &= module_shape(s->m, module_type_of(s->m, *o->operands)).bits == 32 ? PRESERVES | FLUSHES : 0;
    if (controls & TO_INFINITY)
        cannot_do(s, "a conversion to float in an entry point that rounds up or down");
    if ((controls & TO_NEAREST && controls & TO_ZERO) || (controls & PRESERVES && controls & FLUSHES))
        cannot_do(s, "a conversion in a function that entry points with different float controls share");
    return controls & (TO_ZERO | FLUSHES);
}

// Takes a float's bits, and keeps only the sign of a subnormal.
static uint32_t emit_flush(struct soft *s, struct code *f, uint32_t bits)
{
    uint32_t exponent = EMIT(f, SpvOpBitwiseAnd, s->word, bits, uint_constant(s->e, 0x7f800000));
    uint32_t is_tiny = EMIT(f, SpvOpIEqual, scalar_type(s->e, KIND_BOOL, 0), exponent, uint_constant(s->e, 0));
    uint32_t sign = EMIT(f, SpvOpBitwiseAnd, s->word, bits, uint_constant(s->e, 0x80000000));
    return EMIT(f, SpvOpSelect, s->word, is_tiny, sign, bits);
}

static bool is_long_one(const struct operation *o)
{
    return o->opcode == SpvOpExtInst || is_contractible(o->opcode);
}

static const char *extended_name(const struct module *m, const uint32_t *inst)
{
    bool is_glsl = module_is_glsl_call(m, inst);
    if (!is_glsl && !module_is_opencl_call(m, inst))
        return NULL;
    if (inst[4] == (is_glsl ? (uint32_t)GLSLstd450Fma : OpenCLstd_Fma))
        return "fma";
    return inst[4] == (is_glsl ? (uint32_t)GLSLstd450Sqrt : OpenCLstd_Sqrt) ? "sqrt" : NULL;
}

static bool read_operation(const struct soft *s, const uint32_t *inst, struct operation *o)
{
    uint32_t op = opcode_of(inst);
    bool computes = is_conversion(op) || (op >= SpvOpSNegate && op <= SpvOpFMod) ||
                    (op >= SpvOpLessOrGreater && op <= SpvOpUnordered) ||
                    (op >= SpvOpIEqual && op <= SpvOpFUnordGreaterThanEqual) ||
                    (op >= SpvOpShiftRightLogical && op <= SpvOpNot);
    const char *name = computes ? opcode_name(op) : extended_name(s->m, inst);
    if (!name)
        return false;
    uint32_t first = computes ? 3 : 5;
    *o = (struct operation){name, op, inst[1], inst + first, .count = length_of(inst) - first};
    bool is_soft = is_double(s, inst[1]) || is_split(s, inst[1]);
    for (uint32_t i = 0; i < o->count; i++)
        is_soft |=
            is_double(s, module_type_of(s->m, o->operands[i])) || is_split(s, module_type_of(s->m, o->operands[i]));
    return is_soft;
}

uint32_t long_operations(const struct soft *s, const uint32_t *inst)
{
    struct operation o;
    return read_operation(s, inst, &o) && is_long_one(&o) ? module_shape(s->m, inst[1]).lanes : 0;
}

// `type` may also be a float that lane_type() has just added, which the input lacks.
static struct shape shape_of_old(const struct soft *s, uint32_t type)
{
    return module_definition(s->m, type) ? module_shape(s->m, type) : shape_of(s->e, type);
}

// Adds an operand to the arguments of a generic/soft/ function, as one or two integers.
static void add_words(struct soft *s, struct code *f, const struct operation *o, struct value v, struct words *words)
{
    struct shape shape = shape_of_old(s, v.old);
    bool is_signed = o->opcode == SpvOpSConvert || o->opcode == SpvOpConvertSToF;
    if (shape.bits == 64 && !s->keeps_long) {
        v.id = v.now == s->pair ? v.id : EMIT(f, SpvOpBitcast, s->pair, v.id);
        words_add(
            s->c, words,
            WORDS(EMIT(f, SpvOpCompositeExtract, s->word, v.id, 0), EMIT(f, SpvOpCompositeExtract, s->word, v.id, 1)));
    } else if (shape.bits == 64) {
        uint32_t high = EMIT(f, SpvOpShiftRightLogical, s->carrier, v.id, int_constant(s->e, s->carrier, 32));
        words_add(s->c, words, WORDS(EMIT(f, SpvOpUConvert, s->word, v.id), EMIT(f, SpvOpUConvert, s->word, high)));
    } else if (shape.kind == KIND_INT && shape.bits < 32) {
        words_add(s->c, words, WORDS(EMIT(f, is_signed ? SpvOpSConvert : SpvOpUConvert, s->word, v.id)));
    } else {
        uint32_t bits = emit_bitcast(f, s->word, v.id);
        words_add(s->c, words, WORDS(o->controls & FLUSHES ? emit_flush(s, f, bits) : bits));
    }
}

static uint32_t emit_result(struct soft *s, struct code *f, uint32_t old, uint32_t given)
{
    struct shape shape = shape_of_old(s, old);
    uint32_t now = new_type(s, old);
    if (shape.bits == 64 && s->keeps_long) {
        uint32_t low = EMIT(f, SpvOpUConvert, s->carrier, emit_lane(f, given, 0));
        uint32_t high = EMIT(f, SpvOpUConvert, s->carrier, emit_lane(f, given, 1));
        return EMIT(f, SpvOpBitwiseOr, now, low,
                    EMIT(f, SpvOpShiftLeftLogical, s->carrier, high, int_constant(s->e, s->carrier, 32)));
    }
    if (shape.kind == KIND_INT && shape.bits < 32)
        return EMIT(f, SpvOpSConvert, now, given);
    return emit_bitcast(f, now, given);
}

static uint32_t emit_soft_call(struct soft *s, struct code *f, const struct operation *o, uint32_t old,
                               struct words words)
{
    struct shape shape = shape_of_old(s, old);
    const char *suffix = shape.bits == 64 || shape.kind == KIND_BOOL     ? ""
                         : shape.kind == KIND_INT                        ? "_to_word"
                         : module_shape(s->m, o->result_type).bits == 16 ? "_to_odd"
                         : o->controls & TO_ZERO                         ? "_to_float_rtz"
                                                                         : "_to_float";
    uint32_t type = shape.kind == KIND_BOOL ? old : vector_type(s->e, s->word, shape.bits == 64 ? 2 : 1);
    struct signature call = {shape_of(s->e, type), .count = words.count};
    for (uint32_t i = 0; i < words.count; i++)
        call.parameters[i] = shape_of(s->e, s->word);
    uint32_t lanes = 0;
    const struct overload *found =
        library_find(s->inputs->library, format_text(s->c, "soft_%s%s", o->name, suffix), &call, &lanes);
    if (!found || lanes != 1)
        cannot_do(s, "%s on these types with the %s library", o->name, library_property(s->inputs->library, "target"));
    uint32_t result = emit_call(f, 0, type, copy_function(&s->copier, found->function, 1), words.items, words.count);
    return o->controls & FLUSHES && shape.bits == 32 ? emit_flush(s, f, result) : result;
}

// Returns the function that does the operation on one lane. `old` lists the input's types for the result and then for
// the operands.
static uint32_t lane_function(struct soft *s, const struct operation *o, const uint32_t *old)
{
    bool inlines = s->inlines || !is_long_one(o);
    uint32_t key[6 + MAX_OPERANDS] = {o->opcode, o->count, module_shape(s->m, o->result_type).bits, inlines,
                                      o->controls};
    uint32_t types[MAX_OPERANDS] = {0};
    memcpy(key + 5, old, (1 + o->count) * sizeof *old);
    uint32_t function = key_map_get(&s->made, key, sizeof key);
    if (function)
        return function;
    for (uint32_t i = 0; i < o->count; i++)
        types[i] = new_type(s, old[1 + i]);
    struct code f;
    begin_helper(s->e, &f, 0, format_text(s->c, "soft_%s", o->name), new_type(s, *old), types, o->count);
    if (!inlines)
        f.words.items[3] = SpvFunctionControlDontInlineMask;
    struct words words = {0};
    for (uint32_t i = 0; i < o->count; i++)
        add_words(s, &f, o, (struct value){f.parameters[i], old[1 + i], types[i]}, &words);
    key_map_set(s->c, &s->made, key, sizeof key, f.id);
    return end_helper(&f, emit_result(s, &f, *old, emit_soft_call(s, &f, o, *old, words)));
}

// The type of a lane as a function gets it. A shader may be allowed only to store and convert halves, so a half is
// passed as a float.
static uint32_t lane_type(struct soft *s, uint32_t type)
{
    struct shape shape = module_shape(s->m, type);
    const uint32_t *element = module_definition(s->m, element_type(s->e, type));
    if (!is_value(shape) && element && opcode_of(element) == SpvOpTypeFloat)
        cannot_do(s, "a conversion between double and bfloat16 or an 8-bit float: convert by way of float");
    if (!is_value(shape))
        module_fail(s->c, s->m, s->current, "%s has operands of the wrong types", opcode_name(opcode_of(s->current)));
    return shape.kind == KIND_FLOAT && shape.bits == 16 ? scalar_type(s->e, KIND_FLOAT, 32) : element_type(s->e, type);
}

bool soften_operation(struct soft *s, struct code *f)
{
    struct operation o;
    if (!read_operation(s, s->current, &o))
        return false;
    uint32_t lanes = module_shape(s->m, o.result_type).lanes;
    uint32_t old[1 + MAX_OPERANDS] = {lane_type(s, o.result_type)};
    struct value operands[MAX_OPERANDS] = {0};
    if (o.count > MAX_OPERANDS)
        module_fail(s->c, s->m, s->current, "%s has too many operands", o.name);
    if (*old == element_type(s->e, o.result_type) &&
        module_decoration(s->m, s->current[2], SpvDecorationFPRoundingMode))
        cannot_do(s, "%s with a rounding mode of its own", o.name);
    for (uint32_t i = 0; i < o.count; i++) {
        operands[i] = value_of(s, o.operands[i]);
        old[1 + i] = lane_type(s, operands[i].old);
        if (old[1 + i] != element_type(s->e, operands[i].old)) {
            uint32_t floats = vector_type(s->e, scalar_type(s->e, KIND_FLOAT, 32), lanes);
            operands[i] = (struct value){EMIT(f, SpvOpFConvert, floats, operands[i].id), floats, floats};
        }
    }

    o.controls = controls_for(s, &o, f->id);
    uint32_t function = lane_function(s, &o, old);
    struct value results[MAX_LANES] = {0};
    for (uint32_t lane = 0; lane < lanes; lane++) {
        uint32_t arguments[MAX_OPERANDS] = {0};
        for (uint32_t i = 0; i < o.count; i++)
            arguments[i] = lanes > 1 ? part_of(s, f, operands[i], lane).id : operands[i].id;
        results[lane] =
            (struct value){emit_call(f, 0, new_type(s, *old), function, arguments, o.count), *old, new_type(s, *old)};
    }
    bool gives_half = *old != element_type(s->e, o.result_type);
    uint32_t type = gives_half ? vector_type(s->e, scalar_type(s->e, KIND_FLOAT, 32), lanes) : o.result_type;
    struct value result = lanes > 1 ? assemble(s, f, (struct value){0, type, new_type(s, type)}, results) : *results;
    if (gives_half)
        PUT(f, SpvOpFConvert, o.result_type, s->current[2], result.id);
    else
        define_result(s, f, result);
    return true;
}
