// Gives a body to each imported function that is a builtin under its mangled OpenCL C name.
//
// The body is the instruction that the builtin stands for, lowered like any other. The function keeps its id, so its
// calls stay as they are, but it becomes private and takes a reserved name.
#include "passes/builtins/controls.h"
#include "passes/builtins/lower.h"

enum { NAME_SIZE = 48 };

struct import {
    const struct function *function;
    char name[NAME_SIZE];
    bool is_float, is_signed; // of the first parameter's element
    uint32_t result_type;
    const uint32_t *types;
    uint32_t count;
};

static bool take(const char **text, const char *prefix)
{
    size_t length = strlen(prefix);
    if (strncmp(*text, prefix, length) != 0)
        return false;
    *text += length;
    return true;
}

static bool read_import(struct linker *l, const struct function *f, struct import *import)
{
    const char *symbol = f->has_body ? NULL : module_linkage_name(l->c, l->user, f->id, SpvLinkageTypeImport);
    if (!symbol || !f->parameter_count || f->parameter_count > 4)
        return false;
    size_t length = 0;
    const char *name = unmangled(symbol, &length);
    const char *parameters = name + length;
    if (name == symbol || length >= NAME_SIZE || (take(&name, SPIRV_PREFIX) && name >= parameters))
        return false;
    const uint32_t *type = module_definition(l->user, f->start[4]);
    *import = (struct import){f, .result_type = type[2], .types = type + 3, .count = f->parameter_count};
    memcpy(import->name, name, (size_t)(parameters - name));
    if (take(&parameters, "Dv"))
        parameters += strspn(parameters, "0123456789_");
    import->is_signed = *parameters && strchr("casil", *parameters);
    import->is_float = shape_of(l->e, type[3]).kind == KIND_FLOAT;
    return true;
}

static const struct builtin_row *extended_named(const char *name)
{
    const struct grammar_instruction *g = grammar_find_name(&opencl_grammar, name, strlen(name));
    return g ? extended_builtin(g->opcode) : NULL;
}

static const char *operands_of(const struct builtin_row *row)
{
    bool extended = row->opcode == SpvOpExtInst;
    return grammar_find(extended ? &opencl_grammar : &core_grammar, extended ? row->number : row->opcode)->operands;
}

// Whether the instruction takes as many ids as the import has parameters, and nothing else.
static bool takes_parameters(const struct builtin_row *row, const struct import *import)
{
    return strspn(operands_of(row), "i") == import->count && !operands_of(row)[import->count];
}

// OpenCL C has one name where the grammar has one for each kind of number.
static const struct builtin_row *choose_extended(const struct import *import)
{
    // The translator takes max and min for fmax and fmin, and every road must do the same with a NaN.
    bool is_extreme = import->is_float && (strcmp(import->name, "max") == 0 || strcmp(import->name, "min") == 0);
    const struct builtin_row *exact = extended_named(!is_extreme              ? import->name
                                                     : import->name[1] == 'a' ? "fmax"
                                                                              : "fmin");
    for (const struct builtin_row *row = builtin_rows; !exact && row->name; row++) {
        bool fits = import->is_float ? row->takes_floats : starts_with(row->name, import->is_signed ? "s_" : "u_");
        if (fits && row->opcode == SpvOpExtInst && strcmp(row->source, import->name) == 0)
            return row;
    }
    return exact;
}

// A core instruction, as the program's own.
static uint32_t emit_own(struct linker *l, struct code *f, uint32_t opcode, uint32_t type, const uint32_t *operands,
                         uint32_t count, struct modifiers modifiers)
{
    uint32_t inst[] = {first_word(opcode, 3 + count), type, new_ids(l->e, type, 1), operands[0], operands[count - 1]};
    modifiers.function = f->id;
    enum flush_outcome outcome = emit_flushed(l, f, inst, modifiers);
    if (outcome == FLUSHED_BY_DEVICE)
        put(f, opcode, inst + 1, 2 + count);
    return outcome == FLUSH_IS_MOOT ? emit_lowered(l, f, inst, modifiers) : inst[2];
}

static uint32_t emit_core(struct linker *l, struct code *f, uint32_t opcode, uint32_t type, const uint32_t *operands,
                          uint32_t count)
{
    return emit_own(l, f, opcode, type, operands, count, (struct modifiers){0});
}

// Strict arithmetic takes a mad for a product and a sum.
static uint32_t emit_users(struct linker *l, struct code *f, const struct builtin_row *row, const uint32_t *operands)
{
    uint32_t count = (uint32_t)strlen(operands_of(row));
    if (row->number == OpenCLstd_Mad && l->options->strict_arithmetic) {
        uint32_t product = emit_core(l, f, SpvOpFMul, f->result_type, operands, 2);
        return emit_core(l, f, SpvOpFAdd, f->result_type, WORDS(product, operands[2]));
    }
    return emit_lowered(l, f, extended_instruction(l, row->number, f->result_type, operands, count),
                        (struct modifiers){0});
}

static void begin_import(struct linker *l, struct code *f, const struct import *import)
{
    FOR_INSTRUCTIONS (inst, import->function->start, import->function->end) {
        drop_annotations(l->e, result_of(inst));
        delete_instruction(l->e, inst);
    }
    begin_helper(l->e, f, import->function->id, import->name, import->result_type, import->types, import->count);
}

// With opaque pointers an import points to bytes. The library's code takes any pointer, but the instruction does not.
static bool needs_exact_pointer(const struct linker *l, uint32_t number, uint32_t data_type, uint32_t pointer)
{
    return shape_of(l->e, type_of(l->e, pointer)).is_pointer && is_native(l, number, shape_of(l->e, data_type));
}

static uint32_t output_pointee(struct linker *l, uint32_t number, uint32_t result_type)
{
    bool gives_int = number == OpenCLstd_Frexp || number == OpenCLstd_Lgamma_r || number == OpenCLstd_Remquo;
    return gives_int ? value_type(l->e, KIND_INT, 32, shape_of(l->e, result_type).lanes) : result_type;
}

static bool define_elementwise(struct linker *l, const struct import *import)
{
    const struct builtin_row *row = choose_extended(import);
    if (!row || !takes_parameters(row, import))
        return false;
    bool moves_lanes = row->lowering == LOWERING_SHUFFLE || row->lowering == LOWERING_PREFETCH;
    if (!moves_lanes && !library_has(l, row->name, import->result_type, import->types, import->count))
        return false;
    struct code f;
    begin_import(l, &f, import);
    // OpenCL C lets a scalar stand beside vectors, and SPIR-V does not.
    uint32_t operands[MAX_ARGUMENTS] = {0};
    for (uint32_t i = 0; i < import->count; i++)
        operands[i] = emit_splat(&f, 0, f.parameters[i], shape_of(l->e, import->result_type).lanes);
    uint32_t *last = &operands[import->count - 1];
    if (!moves_lanes && needs_exact_pointer(l, row->number, import->types[0], *last))
        *last = emit_pointer_cast(&f, *last, output_pointee(l, row->number, import->result_type));
    end_helper(&f, emit_users(l, &f, row, operands));
    return true;
}

// Takes the lane count and the suffixes that end a name. Returns false if anything else is there.
static bool take_suffixes(const char *rest, struct modifiers *modifiers)
{
    static const char *const modes[] = {"_rte", "_rtz", "_rtp", "_rtn"};
    rest += strspn(rest, "0123456789");
    modifiers->saturated = take(&rest, "_sat");
    for (uint32_t i = 0; i < COUNT_OF(modes) && !modifiers->rounding; i++)
        if (take(&rest, modes[i]))
            modifiers->rounding = i + 1;
    return !*rest;
}

// vloadN, vstoreN and their half forms, whose names hold what the instructions have as literals.
static bool define_access(struct linker *l, const struct import *import)
{
    const char *rest = import->name;
    bool loads = take(&rest, "vload");
    if (!loads && !take(&rest, "vstore"))
        return false;
    const char *form = take(&rest, "a_half") ? "a_half" : take(&rest, "_half") ? "_half" : "";
    struct modifiers m = {0};
    if (!take_suffixes(rest, &m) || m.saturated || import->count != (loads ? 2U : 3U))
        return false;
    uint32_t data_type = loads ? import->result_type : import->types[0];
    uint32_t lanes = shape_of(l->e, data_type).lanes;
    const struct builtin_row *row =
        extended_named(format_text(l->c, "%s%s%s%s", loads ? "vload" : "vstore", lanes == 1 && *form ? "_half" : form,
                                   lanes > 1 ? "n" : "", m.rounding ? "_r" : ""));
    if (!row)
        return false;
    struct code f;
    begin_import(l, &f, import);
    uint32_t *pointer = &f.parameters[import->count - 1];
    if (needs_exact_pointer(l, row->number, data_type, *pointer))
        *pointer =
            emit_pointer_cast(&f, *pointer, *form ? scalar_type(l->e, KIND_FLOAT, 16) : element_type(l->e, data_type));
    f.parameters[import->count] = loads ? lanes : m.rounding - 1;
    end_helper(&f, emit_users(l, &f, row, f.parameters));
    return true;
}

static uint32_t conversion_opcode(const struct import *import, bool to_float, bool to_signed, bool saturated)
{
    if (import->is_float)
        return to_float ? SpvOpFConvert : to_signed ? SpvOpConvertFToS : SpvOpConvertFToU;
    if (to_float)
        return import->is_signed ? SpvOpConvertSToF : SpvOpConvertUToF;
    if (saturated && to_signed != import->is_signed)
        return to_signed ? SpvOpSatConvertUToS : SpvOpSatConvertSToU;
    return import->is_signed ? SpvOpSConvert : SpvOpUConvert;
}

static bool define_conversion(struct linker *l, const struct import *import)
{
    const char *rest = import->name;
    struct shape to = shape_of(l->e, import->result_type);
    struct modifiers m = {0};
    if (!take(&rest, "convert_") || import->count != 1 || !is_number(to) ||
        !is_number(shape_of(l->e, import->types[0])))
        return false;
    bool to_signed = !take(&rest, "u");
    if (!take(&rest, element_name(to)) || !take_suffixes(rest, &m))
        return false;
    uint32_t opcode = conversion_opcode(import, to.kind == KIND_FLOAT, to_signed, m.saturated);
    bool changes_sign = opcode == SpvOpSatConvertUToS || opcode == SpvOpSatConvertSToU;
    m.saturated &= !changes_sign;
    m.rounding = import->is_float || to.kind == KIND_FLOAT ? m.rounding : 0;
    struct code f;
    begin_import(l, &f, import);
    bool same = import->types[0] == import->result_type && !changes_sign;
    end_helper(&f, same ? f.parameters[0] : emit_own(l, &f, opcode, import->result_type, f.parameters, 1, m));
    return true;
}

static bool fits_core(const struct linker *l, const struct import *import, const struct builtin_row *row)
{
    struct shape result = shape_of(l->e, import->result_type);
    struct shape operand = shape_of(l->e, import->types[0]);
    if (row->lowering == LOWERING_ANY_OR_ALL)
        return is_of_kind(operand, KIND_INT) && is_of_kind(result, KIND_INT) && result.lanes == 1;
    if (!is_of_kind(operand, KIND_FLOAT) || import->types[import->count - 1] != import->types[0])
        return false;
    if (row->opcode == SpvOpDot)
        return import->result_type == element_type(l->e, import->types[0]);
    return row->gives_bool && is_of_kind(result, KIND_INT) && result.lanes == operand.lanes;
}

// OpenCL C's truth is 1 in a scalar and -1 in a vector, and any and all look at the top bit of each lane.
static uint32_t emit_relational(struct linker *l, struct code *f, const struct import *import, uint32_t opcode)
{
    uint32_t lanes = shape_of(l->e, import->types[0]).lanes;
    uint32_t truths = value_type(l->e, KIND_BOOL, 0, lanes);
    uint32_t truth = 0;
    if (opcode == SpvOpAny || opcode == SpvOpAll) {
        truth = EMIT(f, SpvOpSLessThan, truths, f->parameters[0], int_constant(l->e, import->types[0], 0));
        truth = lanes > 1 ? emit_core(l, f, opcode, element_type(l->e, truths), &truth, 1) : truth;
    } else {
        truth = emit_core(l, f, opcode, truths, f->parameters, import->count);
    }
    uint32_t yes = int_constant(l->e, f->result_type, shape_of(l->e, f->result_type).lanes > 1 ? UINT64_MAX : 1);
    return EMIT(f, SpvOpSelect, f->result_type, truth, yes, int_constant(l->e, f->result_type, 0));
}

static bool define_core(struct linker *l, const struct import *import)
{
    for (const struct builtin_row *row = builtin_rows; row->name; row++) {
        uint32_t opcode = row->opcode;
        if (opcode == SpvOpExtInst || strcmp(import->name, row->source) != 0 || !takes_parameters(row, import) ||
            !fits_core(l, import, row))
            continue;
        struct code f;
        begin_import(l, &f, import);
        if (opcode == SpvOpDot && import->types[0] == import->result_type)
            opcode = SpvOpFMul;
        bool multiplies = opcode == SpvOpDot || opcode == SpvOpFMul;
        end_helper(&f, multiplies ? emit_core(l, &f, opcode, f.result_type, f.parameters, 2)
                                  : emit_relational(l, &f, import, opcode));
        return true;
    }
    return false;
}

void define_imported_builtins(struct linker *l)
{
    for (uint32_t i = 0; i < l->user->functions.count; i++) {
        struct import import;
        l->current = l->user->functions.items[i].start;
        l->in_force = id_map_get(&l->controls, l->user->functions.items[i].id);
        if (read_import(l, &l->user->functions.items[i], &import) && !define_access(l, &import) &&
            !define_conversion(l, &import) && !define_core(l, &import))
            define_elementwise(l, &import);
    }
}
