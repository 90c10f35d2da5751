// Decides which instructions become formulas, and replaces each by a call of its function.
#include "passes/formulas/formulas.h"
#include "spirv/long_vectors.h"
#include "spirv/names.h"

enum scope {
    ALWAYS,
    UNLESS_ROUNDED, // --correctly-rounded takes the library's form, which is under 1 ULP
    IF_STRICT,
};

// A native list names a formula by its builtin in OpenCL.std, or else as OpDot or by its own opcode.
enum { AS_DOT = UINT16_MAX, AS_ITSELF = AS_DOT - 1, UNNAMED = AS_DOT - 2 };

struct row {
    uint16_t number, builtin;
    enum scope scope;
    formula_writer *write; // NULL ends a table
};

static const struct row core_rows[] = {
    {SpvOpDot, AS_DOT, ALWAYS, write_dot},
    {SpvOpFMod, AS_ITSELF, UNLESS_ROUNDED, write_remainder},
    {SpvOpFRem, AS_ITSELF, UNLESS_ROUNDED, write_remainder},
    {SpvOpMatrixTimesScalar, UNNAMED, IF_STRICT, write_algebra},
    {SpvOpVectorTimesMatrix, UNNAMED, IF_STRICT, write_algebra},
    {SpvOpMatrixTimesVector, UNNAMED, IF_STRICT, write_algebra},
    {SpvOpMatrixTimesMatrix, UNNAMED, IF_STRICT, write_algebra},
    {SpvOpOuterProduct, UNNAMED, IF_STRICT, write_algebra},
    {0},
};

static const struct row glsl_rows[] = {
    {GLSLstd450FMix, OpenCLstd_Mix, UNLESS_ROUNDED, write_mix},
    {GLSLstd450SmoothStep, OpenCLstd_Smoothstep, UNLESS_ROUNDED, write_smoothstep},
    {GLSLstd450Cross, OpenCLstd_Cross, UNLESS_ROUNDED, write_cross},
    {GLSLstd450Length, OpenCLstd_Length, UNLESS_ROUNDED, write_length},
    {GLSLstd450Distance, OpenCLstd_Distance, UNLESS_ROUNDED, write_distance},
    {GLSLstd450Normalize, OpenCLstd_Normalize, UNLESS_ROUNDED, write_normalize},
    {GLSLstd450Degrees, OpenCLstd_Degrees, UNLESS_ROUNDED, write_angle},
    {GLSLstd450Radians, OpenCLstd_Radians, UNLESS_ROUNDED, write_angle},
    {GLSLstd450FClamp, OpenCLstd_FClamp, ALWAYS, write_clamp},
    {GLSLstd450NClamp, OpenCLstd_FClamp, ALWAYS, write_clamp},
    {GLSLstd450Fract, OpenCLstd_Fract, ALWAYS, write_fract},
    {GLSLstd450FaceForward, AS_DOT, ALWAYS, write_face_forward},
    {GLSLstd450Reflect, AS_DOT, ALWAYS, write_reflect},
    {GLSLstd450Refract, AS_DOT, ALWAYS, write_refract},
    {GLSLstd450Determinant, UNNAMED, IF_STRICT, write_algebra},
    {GLSLstd450MatrixInverse, UNNAMED, IF_STRICT, write_algebra},
    {GLSLstd450PackSnorm4x8, UNNAMED, IF_STRICT, write_pack},
    {GLSLstd450PackUnorm4x8, UNNAMED, IF_STRICT, write_pack},
    {GLSLstd450PackSnorm2x16, UNNAMED, IF_STRICT, write_pack},
    {GLSLstd450PackUnorm2x16, UNNAMED, IF_STRICT, write_pack},
    {GLSLstd450UnpackSnorm4x8, UNNAMED, IF_STRICT, write_unpack},
    {GLSLstd450UnpackUnorm4x8, UNNAMED, IF_STRICT, write_unpack},
    {GLSLstd450UnpackSnorm2x16, UNNAMED, IF_STRICT, write_unpack},
    {GLSLstd450UnpackUnorm2x16, UNNAMED, IF_STRICT, write_unpack},
    {0},
};

// The library has these for a kernel, with subnormals. They are spelt out only so that their steps can flush.
static const struct row opencl_rows[] = {
    {OpenCLstd_Mix, OpenCLstd_Mix, UNLESS_ROUNDED, write_mix},
    {OpenCLstd_Smoothstep, OpenCLstd_Smoothstep, UNLESS_ROUNDED, write_smoothstep},
    {OpenCLstd_Cross, OpenCLstd_Cross, UNLESS_ROUNDED, write_cross},
    {0},
};

static const struct row *find_row(const struct module *m, const uint32_t *inst)
{
    const struct row *row = m->is_shader                     ? opcode_of(inst) != SpvOpExtInst ? core_rows
                                                               : module_is_glsl_call(m, inst)  ? glsl_rows
                                                                                               : NULL
                            : module_is_opencl_call(m, inst) ? opencl_rows
                                                             : NULL;
    while (row && row->write && row->number != (opcode_of(inst) == SpvOpExtInst ? inst[4] : opcode_of(inst)))
        row++;
    return row && row->write ? row : NULL;
}

static uint32_t first_operand(const uint32_t *inst)
{
    return opcode_of(inst) == SpvOpExtInst ? 5 : 3;
}

// The scalar type of a matrix's, a vector's or a scalar's floats, or zero.
static uint32_t floats_of(const struct editor *e, uint32_t type)
{
    const uint32_t *inst = definition_of(e, type);
    return float_element(e, inst && opcode_of(inst) == SpvOpTypeMatrix ? inst[2] : type);
}

static uint32_t element_of(const struct editor *e, const uint32_t *inst)
{
    uint32_t of_operand =
        length_of(inst) > first_operand(inst) ? floats_of(e, type_of(e, inst[first_operand(inst)])) : 0;
    return of_operand ? of_operand : floats_of(e, inst[1]);
}

// With `made`, instructions of the same types share a function.
static void expand(struct editor *e, const uint32_t *inst, formula_writer *write, struct key_map *made)
{
    const struct grammar *set = module_set_grammar(e->m, inst);
    const struct grammar_instruction *known = grammar_find(set ? set : &core_grammar, set ? inst[4] : opcode_of(inst));
    uint32_t first = first_operand(inst);
    struct formula g = {{.e = e}, inst, known->name, length_of(inst) - first, element_of(e, inst)};
    if (g.count != strlen(known->operands))
        module_fail(e->c, e->m, inst, "%s takes %zu operands, not %u", g.name, strlen(known->operands), g.count);
    uint32_t key[3 + MAX_ARGUMENTS] = {opcode_of(inst), known->opcode, inst[1]};
    for (uint32_t i = 0; i < g.count; i++) {
        key[3 + i] = type_of(e, inst[first + i]);
        require(&g, key[3 + i]);
    }
    uint32_t operands[3 + MAX_ARGUMENTS] = {inst[1], inst[2], made ? key_map_get(made, key, sizeof key) : 0};
    if (!operands[2]) {
        begin_helper(e, &g.f, 0, format_text(e->c, FORMULA_PREFIX "%s", g.name), inst[1], key + 3, g.count);
        uint32_t result = write(&g);
        require(&g, type_of(e, result) == inst[1]);
        operands[2] = end_helper(&g.f, result);
    }
    if (made)
        key_map_set(e->c, made, key, sizeof key, operands[2]);
    memcpy(operands + 3, inst + first, g.count * sizeof *inst);
    replace_instruction(e, inst, SpvOpFunctionCall, operands, 3 + g.count);
    drop_arithmetic_decorations(e, inst[2]);
}

// That of the first operand, or else of the result.
static struct long_vector find_long_vector(const struct editor *e, const uint32_t *inst)
{
    uint32_t first = first_operand(inst);
    struct long_vector operand = long_vector_of(e, length_of(inst) > first ? type_of(e, inst[first]) : 0);
    return operand.element ? operand : long_vector_of(e, inst[1]);
}

static bool is_wanted(const struct editor *e, const struct link_inputs *inputs, const struct link_options *link,
                      const uint32_t *inst, const struct row *row)
{
    struct shape type = shape_of(e, element_of(e, inst));
    uint32_t builtin = row->builtin == AS_DOT      ? core_builtin(SpvOpDot)->number
                       : row->builtin == AS_ITSELF ? core_builtin(opcode_of(inst))->number
                                                   : row->builtin;
    bool is_soft = link->soft_double && type.bits == 64;
    struct long_vector vector = find_long_vector(e, inst);
    if (vector.element && (!vector.lanes || row->scope == IF_STRICT || row->write == write_cross))
        return false;
    if (type.kind != KIND_FLOAT || (!e->m->is_shader && type.bits != 32) ||
        (row->builtin != UNNAMED && !is_soft && is_on_native_list(link, &inputs->library->native, builtin, type)))
        return false;
    if (!link->strict_arithmetic && module_decoration(e->m, inst[2], SpvDecorationRelaxedPrecision))
        return false;
    // The library has no form of these for a long vector, and they cannot be had lane by lane.
    if (vector.element && (row->write == write_length || row->write == write_distance || row->write == write_normalize))
        return true;
    return row->scope == IF_STRICT ? link->strict_arithmetic : row->scope == ALWAYS || !link->correctly_rounded;
}

link_pass expand_formulas;

void expand_formulas(struct editor *e, const struct link_inputs *inputs)
{
    struct link_options link = options_in_force(inputs->options);
    struct key_map made = {0};
    FOR_FUNCTIONS (f, e->m) {
        if (is_reserved(module_name(e->c, e->m, f->id)))
            continue;
        FOR_INSTRUCTIONS (inst, f->start, f->end) {
            const struct row *row = find_row(e->m, inst);
            if (!row || !is_wanted(e, inputs, &link, inst, row))
                continue;
            // What later passes know of one call's operands, they could not know of a shared function's parameters.
            bool is_analysed = link.strict_arithmetic && shape_of(e, element_of(e, inst)).bits == 32;
            expand(e, inst, row->write, is_analysed ? NULL : &made);
        }
    }
}

link_pass expand_double_algebra;

// Soft double has only single operations, with or without strict arithmetic.
void expand_double_algebra(struct editor *e, const struct link_inputs *inputs)
{
    (void)inputs;
    struct key_map made = {0};
    FOR_INSTRUCTIONS (inst, e->m->section_end[SECTION_GLOBALS], e->m->end) {
        uint32_t opcode = opcode_of(inst);
        const struct row *row = find_row(e->m, inst);
        bool is_algebra = (opcode >= SpvOpVectorTimesScalar && opcode <= SpvOpDot) || opcode == SpvOpTranspose ||
                          (row && row->write == write_algebra);
        if (is_algebra && shape_of(e, floats_of(e, inst[1])).bits == 64)
            expand(e, inst, write_algebra, &made);
    }
}
