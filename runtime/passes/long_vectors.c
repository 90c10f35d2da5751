// The pass that works out lane by lane a shader's math on the vectors of SPV_EXT_long_vector, which have more than four
// lanes or take their number from a constant. The later passes then meet only scalars:
//
//     y = Sin x      ->      y = OpCompositeConstruct (Sin x[0]) ... (Sin x[4])
//
// OpDot and the geometric functions become GLSL's formulas, with each sum taken from the first lane to the last.
#include "passes/long_vectors.h"

#include "env/builtin_set.h"
#include "env/glsl.h"
#include "passes/pass.h"
#include "spirv/code.h"

// An instruction that is being replaced, and the code that takes its place.
struct split {
    struct code f;
    const uint32_t *inst;
    const uint32_t *operands;
    uint32_t count;  // of the operands
    uint32_t lanes;  // of the first operand
    uint32_t scalar; // the type of those lanes
};

static bool is_long_vector(const uint32_t *type)
{
    return type && length_of(type) == 4 &&
           (opcode_of(type) == OP_TYPE_VECTOR_ID || (opcode_of(type) == SpvOpTypeVector && type[3] > 4));
}

bool has_long_vectors(const struct module *m)
{
    FOR_INSTRUCTIONS (inst, m->section_end[SECTION_DECORATIONS], m->section_end[SECTION_GLOBALS])
        if (is_long_vector(inst))
            return true;
    return false;
}

static _Noreturn void refuse_types(const struct split *s)
{
    module_fail(s->f.e->c, s->f.e->m, s->inst, "%s has operands of the wrong types", opcode_name(opcode_of(s->inst)));
}

static uint32_t lane_type(const struct split *s, uint32_t vector)
{
    const uint32_t *type = definition_of(s->f.e, vector);
    if (!is_long_vector(type))
        refuse_types(s);
    return type[2];
}

// A scalar operand stands for each lane.
static uint32_t lane(struct split *s, uint32_t operand, uint32_t index)
{
    if (operand >= s->count)
        refuse_types(s);
    uint32_t value = s->operands[operand];
    const uint32_t *type = definition_of(s->f.e, type_of(s->f.e, value));
    return is_long_vector(type) ? EMIT(&s->f, SpvOpCompositeExtract, type[2], value, index) : value;
}

static uint32_t *new_lanes(const struct split *s)
{
    return allocate(s->f.e->c, s->lanes, sizeof(uint32_t));
}

static void construct_result(struct split *s, const uint32_t *lanes)
{
    emit_as(&s->f, s->inst[2], SpvOpCompositeConstruct, s->inst[1], lanes, s->lanes);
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
    construct_result(s, results);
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

// One step of a formula, which the driver may not fuse or reorder.
static uint32_t step(struct split *s, uint32_t opcode, uint32_t a, uint32_t b)
{
    uint32_t result = EMIT(&s->f, opcode, s->scalar, a, b);
    add_instruction(s->f.e, &s->f.e->added[SECTION_DECORATIONS], SpvOpDecorate,
                    WORDS(result, SpvDecorationNoContraction));
    return result;
}

static uint32_t *lanes_of(struct split *s, uint32_t operand)
{
    uint32_t *lanes = new_lanes(s);
    for (uint32_t i = 0; i < s->lanes; i++)
        lanes[i] = lane(s, operand, i);
    return lanes;
}

static uint32_t dot(struct split *s, const uint32_t *a, const uint32_t *b)
{
    uint32_t sum = step(s, SpvOpFMul, *a, *b);
    for (uint32_t i = 1; i < s->lanes; i++)
        sum = step(s, SpvOpFAdd, sum, step(s, SpvOpFMul, a[i], b[i]));
    return sum;
}

static uint32_t root(struct split *s, uint32_t x)
{
    return EMIT(&s->f, SpvOpExtInst, s->scalar, s->inst[3], GLSLstd450Sqrt, x);
}

// x < 0 ? a : b
static uint32_t if_negative(struct split *s, uint32_t x, uint32_t a, uint32_t b)
{
    struct editor *e = s->f.e;
    uint32_t is_negative =
        EMIT(&s->f, SpvOpFOrdLessThan, scalar_type(e, KIND_BOOL, 0), x, float_constant(e, s->scalar, 0));
    return EMIT(&s->f, SpvOpSelect, s->scalar, is_negative, a, b);
}

// With c = dot(n, i) and k = 1 - eta^2 (1 - c^2): k < 0 ? 0 : eta i - (eta c + sqrt k) n. The result replaces `ray`.
static void refract(struct split *s, uint32_t *ray, const uint32_t *normal)
{
    struct editor *e = s->f.e;
    uint32_t eta = lane(s, 2, 0);
    eta = type_of(e, eta) == s->scalar ? eta : EMIT(&s->f, SpvOpFConvert, s->scalar, eta);
    uint32_t one = float_constant(e, s->scalar, 1);
    uint32_t c = dot(s, normal, ray);
    uint32_t sine_squared = step(s, SpvOpFSub, one, step(s, SpvOpFMul, c, c));
    uint32_t k = step(s, SpvOpFSub, one, step(s, SpvOpFMul, step(s, SpvOpFMul, eta, eta), sine_squared));
    uint32_t root_of_k = root(s, k);
    uint32_t along = step(s, SpvOpFAdd, step(s, SpvOpFMul, eta, c), root_of_k);
    for (uint32_t i = 0; i < s->lanes; i++) {
        uint32_t scaled = step(s, SpvOpFMul, eta, ray[i]);
        uint32_t bent = step(s, SpvOpFSub, scaled, step(s, SpvOpFMul, along, normal[i]));
        ray[i] = if_negative(s, k, float_constant(e, s->scalar, 0), bent);
    }
}

// `number` is that of an instruction of GLSL.std.450, or GLSLstd450Bad for OpDot.
static void spell_formula(struct split *s, uint32_t number)
{
    uint32_t *a = lanes_of(s, 0);
    const uint32_t *b = number == GLSLstd450Length || number == GLSLstd450Normalize ? a : lanes_of(s, 1);
    if (number == GLSLstd450Normalize) {
        uint32_t length = root(s, dot(s, a, a));
        for (uint32_t i = 0; i < s->lanes; i++)
            a[i] = step(s, SpvOpFDiv, a[i], length);
    } else if (number == GLSLstd450Reflect) {
        uint32_t cosine = dot(s, b, a);
        uint32_t twice = step(s, SpvOpFAdd, cosine, cosine);
        for (uint32_t i = 0; i < s->lanes; i++)
            a[i] = step(s, SpvOpFSub, a[i], step(s, SpvOpFMul, twice, b[i]));
    } else if (number == GLSLstd450FaceForward) {
        uint32_t cosine = dot(s, lanes_of(s, 2), b);
        for (uint32_t i = 0; i < s->lanes; i++)
            a[i] = if_negative(s, cosine, a[i], EMIT(&s->f, SpvOpFNegate, s->scalar, a[i]));
    } else if (number == GLSLstd450Refract) {
        refract(s, a, b);
    } else {
        for (uint32_t i = 0; number == GLSLstd450Distance && i < s->lanes; i++)
            a[i] = step(s, SpvOpFSub, a[i], b[i]);
        uint32_t result = number == GLSLstd450Bad ? dot(s, a, b) : root(s, dot(s, a, a));
        emit_as(&s->f, s->inst[2], SpvOpCopyObject, s->inst[1], &result, 1);
        return;
    }
    construct_result(s, a);
}

static bool is_geometric(const struct glsl_row *row)
{
    return row->number == GLSLstd450Length || row->number == GLSLstd450Distance || row->number == GLSLstd450Normalize ||
           row->number == GLSLstd450Reflect || row->number == GLSLstd450Refract || row->number == GLSLstd450FaceForward;
}

// Whether the link would replace this instruction of the core on a scalar.
static bool is_core_math(const struct module *m, const uint32_t *inst, bool is_strict)
{
    uint32_t opcode = opcode_of(inst);
    bool is_own_arithmetic = (core_builtin(opcode) && core_builtin(opcode)->is_operator) ||
                             opcode == SpvOpVectorTimesScalar ||
                             (opcode == SpvOpFConvert && !module_decoration(m, inst[2], SpvDecorationFPRoundingMode));
    return (is_strict && is_own_arithmetic) || opcode == SpvOpDot || opcode == SpvOpFMod || opcode == SpvOpFRem ||
           opcode == SpvOpIsNan || opcode == SpvOpIsInf;
}

// `row` is NULL for an instruction of the core.
static void split_instruction(struct editor *e, const uint32_t *inst, const struct glsl_row *row)
{
    uint32_t first = row ? 5 : 3;
    const uint32_t *type = length_of(inst) > first ? definition_of(e, type_of(e, inst[first])) : NULL;
    if (!is_long_vector(type) || !is_of_kind(shape_of(e, type[2]), KIND_FLOAT) ||
        module_decoration(e->m, inst[2], SpvDecorationRelaxedPrecision))
        return;
    struct split s = {{.e = e}, inst, inst + first, length_of(inst) - first, type[3], type[2]};
    if (s.count > MAX_ARGUMENTS)
        refuse_types(&s);
    const uint32_t *count = opcode_of(type) == OP_TYPE_VECTOR_ID ? definition_of(e, type[3]) : NULL;
    if (opcode_of(type) == OP_TYPE_VECTOR_ID)
        s.lanes = count && opcode_of(count) == SpvOpConstant ? count[3] : 0;
    const char *obstacle = !s.lanes                              ? "its number of lanes is a specialisation constant"
                           : s.lanes > MAX_INSTRUCTION_WORDS - 3 ? "its lanes are too many for one instruction"
                           : row && row->form == GLSL_OUTPUT && !second_type(&s)
                               ? "it stores through an untyped pointer"
                               : NULL;
    if (obstacle) {
        log_add(e->c->log, "word %td: note: %s on a long vector stays the driver's: %s", inst - e->m->words,
                row ? grammar_find(&glsl_grammar, row->number)->name : opcode_name(opcode_of(inst)), obstacle);
        return;
    }
    if (row ? is_geometric(row) : opcode_of(inst) == SpvOpDot)
        spell_formula(&s, row ? row->number : GLSLstd450Bad);
    else if (row && row->form == GLSL_OUTPUT)
        split_pairs(&s, row);
    else
        split_lanewise(&s);
    replace_instructions(e, inst, inst + length_of(inst), s.f.words);
    drop_arithmetic_decorations(e, inst[2]);
}

link_pass split_long_vectors;

void split_long_vectors(struct editor *e, const struct link_inputs *inputs)
{
    FOR_INSTRUCTIONS (inst, e->m->section_end[SECTION_GLOBALS], e->m->end) {
        const struct glsl_row *row = module_is_glsl_call(e->m, inst) ? glsl_row(inst[4]) : NULL;
        if (row || is_core_math(e->m, inst, is_strict(inputs->options)))
            split_instruction(e, inst, row);
    }
}
