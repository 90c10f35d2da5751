// Decides which instructions become formulas, and replaces each by a call of its function.
#include "passes/formulas/expand.h"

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

// OpenCL defines its other geometric functions by their value.
static const struct row opencl_rows[] = {
    {OpenCLstd_Mix, OpenCLstd_Mix, UNLESS_ROUNDED, write_mix},
    {OpenCLstd_Smoothstep, OpenCLstd_Smoothstep, UNLESS_ROUNDED, write_smoothstep},
    {OpenCLstd_Cross, OpenCLstd_Cross, UNLESS_ROUNDED, write_cross},
    {0},
};

static const struct row *row_numbered(const struct row *table, uint32_t number)
{
    while (table->write && table->number != number)
        table++;
    return table->write ? table : NULL;
}

static const struct row *find_row(const struct module *m, const uint32_t *inst)
{
    if (opcode_of(inst) != SpvOpExtInst)
        return m->is_shader ? row_numbered(core_rows, opcode_of(inst)) : NULL;
    if (module_is_opencl_call(m, inst))
        return row_numbered(opencl_rows, inst[4]);
    return m->is_shader && module_is_glsl_call(m, inst) ? row_numbered(glsl_rows, inst[4]) : NULL;
}

// The builtin that a kernel imports under its mangled name, if that is a formula.
static const struct grammar_instruction *find_import(struct context *c, const struct module *m,
                                                     const struct function *f)
{
    const char *symbol = f->has_body ? NULL : module_linkage_name(c, m, f->id, SpvLinkageTypeImport);
    size_t length = 0;
    const char *name = symbol ? unmangled(symbol, &length) : NULL;
    if (name == symbol)
        return NULL;
    size_t skipped = starts_with(name, SPIRV_PREFIX) && length > strlen(SPIRV_PREFIX) ? strlen(SPIRV_PREFIX) : 0;
    const struct grammar_instruction *known = grammar_find_name(&opencl_grammar, name + skipped, length - skipped);
    bool is_formula = known && row_numbered(opencl_rows, known->opcode);
    return is_formula && f->parameter_count == strlen(known->operands) ? known : NULL;
}

bool has_formulas(struct context *c, const struct module *m)
{
    FOR_FUNCTIONS (f, m)
        if (find_import(c, m, f))
            return true;
    FOR_INSTRUCTIONS (inst, m->section_end[SECTION_GLOBALS], m->end)
        if (find_row(m, inst))
            return true;
    return false;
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

// A literal operand takes the place of its parameter, so that later passes see its value.
static void use_literals(struct formula *g, const uint32_t *operands)
{
    struct editor *e = g->f.e;
    for (uint32_t i = 0, bits = 0; i < g->count; i++) {
        if (!float_literal(e, operands[i], &bits))
            continue;
        uint32_t type = type_of(e, operands[i]);
        uint32_t scalar = shared_global(e, SpvOpConstant, element_type(e, type), WORDS(bits));
        g->f.parameters[i] = splat_constant(e, scalar, shape_of(e, type).lanes);
    }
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
        if (!made)
            use_literals(&g, inst + first);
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

static bool is_native(const struct link_inputs *inputs, const struct link_options *link, uint32_t builtin,
                      struct shape type)
{
    return !(link->soft_double && type.bits == 64) && is_on_native_list(link, &inputs->library->native, builtin, type);
}

static bool is_wanted(const struct editor *e, const struct link_inputs *inputs, const struct link_options *link,
                      const uint32_t *inst, const struct row *row)
{
    struct shape type = shape_of(e, element_of(e, inst));
    uint32_t builtin = row->builtin == AS_DOT      ? core_builtin(SpvOpDot)->number
                       : row->builtin == AS_ITSELF ? core_builtin(opcode_of(inst))->number
                                                   : row->builtin;
    struct long_vector vector = find_long_vector(e, inst);
    if (vector.element && (!vector.lanes || row->scope == IF_STRICT || row->write == write_cross))
        return false;
    if (type.kind != KIND_FLOAT || (row->builtin != UNNAMED && is_native(inputs, link, builtin, type)))
        return false;
    if (!link->strict_arithmetic && module_decoration(e->m, inst[2], SpvDecorationRelaxedPrecision))
        return false;
    // The library has no form of these for a long vector, and they cannot be had lane by lane.
    if (vector.element && (row->write == write_length || row->write == write_distance || row->write == write_normalize))
        return true;
    return row->scope == IF_STRICT ? link->strict_arithmetic : row->scope == ALWAYS || !link->correctly_rounded;
}

// The import keeps its id, so its calls stay as they are. OpenCL C lets a scalar stand beside vectors.
static void define_import(struct editor *e, const struct link_inputs *inputs, const struct link_options *link,
                          const struct function *f)
{
    const struct grammar_instruction *known = find_import(e->c, e->m, f);
    struct shape type = shape_of(e, f->start[1]);
    if (!known || !is_of_kind(type, KIND_FLOAT) || link->correctly_rounded ||
        is_native(inputs, link, known->opcode, type))
        return;
    const uint32_t *types = module_definition(e->m, f->start[4]) + 3;
    struct formula g = {{.e = e}, f->start, known->name, f->parameter_count, element_type(e, f->start[1])};
    for (uint32_t i = 0; i < g.count; i++)
        if (types[i] != f->start[1] && (types[i] != g.element || known->opcode == OpenCLstd_Cross))
            return;
    FOR_INSTRUCTIONS (inst, f->start, f->end) {
        drop_annotations(e, result_of(inst));
        delete_instruction(e, inst);
    }
    begin_helper(e, &g.f, f->id, format_text(e->c, FORMULA_PREFIX "%s", g.name), f->start[1], types, g.count);
    for (uint32_t i = 0; i < g.count; i++)
        g.f.parameters[i] = emit_splat(&g.f, 0, g.f.parameters[i], type.lanes);
    end_helper(&g.f, row_numbered(opencl_rows, known->opcode)->write(&g));
}

link_pass expand_formulas;

void expand_formulas(struct editor *e, const struct link_inputs *inputs)
{
    struct link_options link = options_in_force(inputs->options);
    struct key_map made = {0};
    FOR_FUNCTIONS (f, e->m) {
        if (is_reserved(module_name(e->c, e->m, f->id)))
            continue;
        define_import(e, inputs, &link, f);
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
