// The pass that works out lane by lane a shader's math on long vectors. The later passes then meet only scalars:
//
//     y = Sin x      ->      y = OpCompositeConstruct (Sin x[0]) ... (Sin x[4])
//
// OpDot and the geometric functions are formulas by now, whose steps are split like any other.
#include "spirv/long_vectors.h"

#include "env/builtin_set.h"
#include "env/glsl.h"
#include "passes/pass.h"
#include "spirv/code.h"
#include "spirv/names.h"

// An instruction that is being replaced, and the code that takes its place.
struct split {
    struct code f;
    const uint32_t *inst;
    const uint32_t *operands;
    uint32_t count;  // of the operands
    uint32_t lanes;  // of the first operand
    uint32_t scalar; // the type of those lanes
};

static _Noreturn void refuse_types(const struct split *s)
{
    module_fail(s->f.e->c, s->f.e->m, s->inst, "%s has operands of the wrong types", opcode_name(opcode_of(s->inst)));
}

// Zero unless `type` is a vector. A long vector's partner in an instruction may be a short one of as many lanes.
static uint32_t element_of(const struct editor *e, uint32_t type)
{
    return element_type(e, type) != type ? element_type(e, type) : long_vector_of(e, type).element;
}

static uint32_t lane_type(const struct split *s, uint32_t vector)
{
    if (!element_of(s->f.e, vector))
        refuse_types(s);
    return element_of(s->f.e, vector);
}

// A scalar operand stands for each lane.
static uint32_t lane(struct split *s, uint32_t operand, uint32_t index)
{
    uint32_t value = s->operands[operand];
    uint32_t element = element_of(s->f.e, type_of(s->f.e, value));
    return element ? EMIT(&s->f, SpvOpCompositeExtract, element, value, index) : value;
}

static uint32_t *new_lanes(const struct split *s)
{
    return allocate(s->f.e->c, s->lanes, sizeof(uint32_t));
}

static void split_lanewise(struct split *s)
{
    uint32_t opcode = opcode_of(s->inst) == SpvOpVectorTimesScalar ? SpvOpFMul : opcode_of(s->inst);
    uint32_t head = (uint32_t)(s->operands - s->inst) - 3; // an OpExtInst's set and number
    uint32_t words[2 + MAX_ARGUMENTS];
    memcpy(words, s->inst + 3, head * sizeof *words);
    uint32_t *results = new_lanes(s);
    for (uint32_t i = 0; i < s->lanes; i++) {
        for (uint32_t k = 0; k < s->count; k++)
            words[head + k] = lane(s, k, i);
        results[i] = emit_as(&s->f, 0, opcode, lane_type(s, s->inst[1]), words, head + s->count);
    }
    emit_as(&s->f, s->inst[2], SpvOpCompositeConstruct, s->inst[1], results, s->lanes);
}

// For Modf and Frexp, the type of the second result. Zero if an untyped pointer hides that type.
static uint32_t second_type(const struct split *s)
{
    const uint32_t *holder = definition_of(s->f.e, s->count == 2 ? type_of(s->f.e, s->operands[1]) : s->inst[1]);
    if (!holder ||
        (s->count == 2 ? !is_pointer_type(holder) : opcode_of(holder) != SpvOpTypeStruct || length_of(holder) != 4))
        refuse_types(s);
    return s->count == 2 ? pointee_type(holder) : holder[3];
}

static void split_pairs(struct split *s, const struct glsl_row *row)
{
    struct editor *e = s->f.e;
    uint32_t types[2] = {type_of(e, *s->operands), second_type(s)};
    uint32_t pair_type = new_global(e, SpvOpTypeStruct, 0, WORDS(s->scalar, lane_type(s, types[1])));
    uint32_t number = row->builtin == OpenCLstd_Modf ? GLSLstd450ModfStruct : GLSLstd450FrexpStruct;
    uint32_t *parts[2] = {new_lanes(s), new_lanes(s)};
    for (uint32_t i = 0; i < s->lanes; i++) {
        uint32_t pair = EMIT(&s->f, SpvOpExtInst, pair_type, s->inst[3], number, lane(s, 0, i));
        for (uint32_t k = 0; k < 2; k++)
            parts[k][i] = EMIT(&s->f, SpvOpCompositeExtract, lane_type(s, types[k]), pair, k);
    }
    uint32_t first =
        emit_as(&s->f, s->count == 2 ? s->inst[2] : 0, SpvOpCompositeConstruct, types[0], parts[0], s->lanes);
    uint32_t second = emit_as(&s->f, 0, SpvOpCompositeConstruct, types[1], parts[1], s->lanes);
    if (s->count != 2)
        emit_as(&s->f, s->inst[2], SpvOpCompositeConstruct, s->inst[1], WORDS(first, second));
    else if (definition_of(e, type_of(e, s->operands[1]))[2] == SpvStorageClassPhysicalStorageBuffer)
        PUT(&s->f, SpvOpStore, s->operands[1], second, SpvMemoryAccessAlignedMask,
            shape_of(e, lane_type(s, types[1])).bits / 8U);
    else
        PUT(&s->f, SpvOpStore, s->operands[1], second);
}

// Whether this is one of the formulas that cannot be had lane by lane.
static bool combines_lanes(const struct module *m, const uint32_t *inst)
{
    return opcode_of(inst) == SpvOpDot ||
           (module_is_glsl_call(m, inst) && inst[4] >= GLSLstd450Length && inst[4] <= GLSLstd450Refract);
}

// Whether the link would replace this instruction on a scalar. `is_exact` says that of the program's own arithmetic.
static bool is_math(const struct module *m, const uint32_t *inst, bool is_exact)
{
    uint32_t opcode = opcode_of(inst);
    if (module_is_glsl_call(m, inst))
        return glsl_row(inst[4]) || inst[4] == GLSLstd450Fract || combines_lanes(m, inst);
    bool converts = (opcode >= SpvOpConvertFToU && opcode <= SpvOpConvertUToF) || opcode == SpvOpFConvert ||
                    opcode == SpvOpQuantizeToF16;
    bool is_own_arithmetic = (core_builtin(opcode) && core_builtin(opcode)->is_operator) ||
                             opcode == SpvOpVectorTimesScalar ||
                             (converts && !module_decoration(m, inst[2], SpvDecorationFPRoundingMode));
    return (is_exact && is_own_arithmetic) || opcode == SpvOpDot || opcode == SpvOpFMod || opcode == SpvOpFRem ||
           opcode == SpvOpIsNan || opcode == SpvOpIsInf;
}

static void split_instruction(struct editor *e, const uint32_t *inst)
{
    bool is_extended = opcode_of(inst) == SpvOpExtInst;
    bool takes_integers = opcode_of(inst) == SpvOpConvertSToF || opcode_of(inst) == SpvOpConvertUToF;
    uint32_t first = is_extended ? 5 : 3;
    struct long_vector vector = long_vector_of(e, length_of(inst) > first ? type_of(e, inst[first]) : 0);
    if (!vector.element ||
        !is_of_kind(shape_of(e, takes_integers ? element_of(e, inst[1]) : vector.element), KIND_FLOAT))
        return;
    struct split s = {{.e = e}, inst, inst + first, length_of(inst) - first, vector.lanes, vector.element};
    if (s.count > MAX_ARGUMENTS)
        refuse_types(&s);
    const struct glsl_row *row = is_extended ? glsl_row(inst[4]) : NULL;
    bool has_pair = row && row->form == GLSL_OUTPUT;
    const char *obstacle = !s.lanes ? "its number of lanes is a specialisation constant, or too large"
                           : is_extended && inst[4] == GLSLstd450Cross
                               ? "its type is not the ordinary one of three lanes"
                           : has_pair && !second_type(&s) ? "it stores through an untyped pointer"
                                                          : NULL;
    if (obstacle)
        log_add(e->c->log, "word %td: note: %s on a long vector stays the driver's: %s", inst - e->m->words,
                is_extended ? grammar_find(&glsl_grammar, inst[4])->name : opcode_name(opcode_of(inst)), obstacle);
    // Any other formula that is still here is on a native list.
    if (obstacle || combines_lanes(e->m, inst))
        return;
    if (has_pair)
        split_pairs(&s, row);
    else
        split_lanewise(&s);
    replace_instructions(e, inst, inst + length_of(inst), s.f.words);
    drop_arithmetic_decorations(e, inst[2]);
}

link_pass split_long_vectors;

void split_long_vectors(struct editor *e, const struct link_inputs *inputs)
{
    const struct module *m = e->m;
    bool strict = is_strict(inputs->options);
    FOR_FUNCTIONS (f, m) {
        bool is_exact = strict || is_reserved(module_name(e->c, m, f->id));
        FOR_INSTRUCTIONS (inst, f->start, f->end)
            if (is_math(m, inst, is_exact) && (strict || !module_decoration(m, inst[2], SpvDecorationRelaxedPrecision)))
                split_instruction(e, inst);
    }
}
