// Turns arithmetic, comparisons and conversions into calls of generic/soft/, one for each lane.
#include "passes/soft_double/soft.h"

enum { MAX_OPERANDS = 3 };

struct operation {
    const char *name; // of the library's function, without its prefix and its suffix
    uint32_t opcode;
    uint32_t result_type;
    const uint32_t *operands;
    uint32_t count;
};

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
    *o = (struct operation){name, op, inst[1], inst + first, length_of(inst) - first};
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

// The float that stands for a half may be new to the module.
static struct shape shape_of_old(const struct soft *s, uint32_t type)
{
    return module_definition(s->m, type) ? module_shape(s->m, type) : shape_of(s->e, type);
}

// Adds the one or two words that stand for an operand.
static void add_words(struct soft *s, struct code *f, const struct operation *o, struct value v, struct words *words)
{
    struct shape shape = shape_of_old(s, v.old);
    bool is_signed = o->opcode == SpvOpSConvert || o->opcode == SpvOpConvertSToF;
    if (shape.bits == 64 && !s->keeps_long) {
        words_add(
            s->c, words,
            WORDS(EMIT(f, SpvOpCompositeExtract, s->word, v.id, 0), EMIT(f, SpvOpCompositeExtract, s->word, v.id, 1)));
    } else if (shape.bits == 64) {
        uint32_t high = EMIT(f, SpvOpShiftRightLogical, s->carrier, v.id, int_constant(s->e, s->carrier, 32));
        words_add(s->c, words, WORDS(EMIT(f, SpvOpUConvert, s->word, v.id), EMIT(f, SpvOpUConvert, s->word, high)));
    } else if (shape.kind == KIND_INT && shape.bits < 32) {
        words_add(s->c, words, WORDS(EMIT(f, is_signed ? SpvOpSConvert : SpvOpUConvert, s->word, v.id)));
    } else {
        words_add(s->c, words, WORDS(emit_bitcast(f, s->word, v.id)));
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
    return shape.bits == 64 ? given : emit_bitcast(f, now, given);
}

static uint32_t emit_soft_call(struct soft *s, struct code *f, const struct operation *o, uint32_t old,
                               struct words words)
{
    struct shape shape = shape_of_old(s, old);
    const char *suffix = shape.bits == 64 || shape.kind == KIND_BOOL     ? ""
                         : shape.kind == KIND_INT                        ? "_to_word"
                         : module_shape(s->m, o->result_type).bits == 16 ? "_to_odd"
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
    return emit_call(f, 0, type, copy_function(&s->copier, found->function, 1), words.items, words.count);
}

// A function for one lane. `old` has its result's type and then its operands', as the input has them.
static uint32_t lane_function(struct soft *s, const struct operation *o, const uint32_t *old)
{
    bool inlines = s->inlines || !is_long_one(o);
    uint32_t key[5 + MAX_OPERANDS] = {o->opcode, o->count, module_shape(s->m, o->result_type).bits, inlines};
    uint32_t types[MAX_OPERANDS] = {0};
    memcpy(key + 4, old, (1 + o->count) * sizeof *old);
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

// A shader may have halves only to store and convert them, so no function sees one: they become floats outside.
static uint32_t lane_type(struct soft *s, uint32_t type)
{
    struct shape shape = module_shape(s->m, type);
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
