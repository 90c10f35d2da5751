// Gives a body to each imported function that is a builtin under its mangled OpenCL C name.
//
// The body is the instruction that the builtin stands for, lowered like any other. The function keeps its id, so its
// calls stay as they are, but it becomes private and takes a reserved name.
#include "link/lower.h"

#include <stdio.h>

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
    if (name == symbol || length >= NAME_SIZE || (take(&name, "__spirv_ocl_") && name >= parameters))
        return false;
    const uint32_t *type = module_definition(l->user, f->start[4]);
    *import = (struct import){f, .result_type = type[2], .types = type + 3, .count = f->parameter_count};
    memcpy(import->name, name, (size_t)(parameters - name));
    if (take(&parameters, "Dv"))
        parameters += strspn(parameters, "0123456789_");
    import->is_signed = *parameters && strchr("casil", *parameters);
    import->is_float = shape_of(l, type[3]).kind == KIND_FLOAT;
    return true;
}

static const struct grammar_instruction *find_extended(const char *prefix, const char *name, const char *suffix)
{
    char whole[2 * NAME_SIZE];
    snprintf(whole, sizeof whole, "%s%s%s", prefix, name, suffix);
    return grammar_find_name(&opencl_grammar, whole, strlen(whole));
}

// OpenCL C has one name where the grammar has one for each kind of number.
static const struct grammar_instruction *choose_extended(const struct import *import)
{
    const char *name = import->name;
    const struct grammar_instruction *g = find_extended("", name, "");
    if (g)
        return g;
    if (!import->is_float)
        return find_extended(import->is_signed ? "s_" : "u_", name, "");
    if (strcmp(name, "max") == 0 || strcmp(name, "min") == 0)
        return find_extended("f", name, "_common");
    return strcmp(name, "clamp") == 0 ? find_extended("f", name, "") : NULL;
}

static void begin_import(struct linker *l, struct code *f, const struct import *import)
{
    FOR_INSTRUCTIONS (inst, import->function->start, import->function->end) {
        id_map_set(l->c, &l->removed_ids, result_of(inst), 1);
        delete_instruction(l, inst);
    }
    begin_helper(l, f, import->function->id, import->name, import->result_type, import->types, import->count);
}

// With opaque pointers an import points to bytes. The library's code takes any pointer, but the instruction does not.
static bool needs_exact_pointer(const struct code *f, uint32_t number, uint32_t data_type, uint32_t pointer)
{
    return shape_of(f->l, type_of(f->l, pointer)).is_pointer && is_native(f->l, number, shape_of(f->l, data_type));
}

static uint32_t output_pointee(struct linker *l, uint32_t number, uint32_t result_type)
{
    bool gives_int = number == OpenCLstd_Frexp || number == OpenCLstd_Lgamma_r || number == OpenCLstd_Remquo;
    return gives_int ? value_type(l, KIND_INT, 32, shape_of(l, result_type).lanes) : result_type;
}

static bool define_elementwise(struct linker *l, const struct import *import)
{
    const struct grammar_instruction *g = choose_extended(import);
    if (!g || strspn(g->operands, "i") != import->count || g->operands[import->count])
        return false;
    bool moves_lanes =
        g->opcode == OpenCLstd_Shuffle || g->opcode == OpenCLstd_Shuffle2 || g->opcode == OpenCLstd_Prefetch;
    if (!moves_lanes && !library_has(l, g->name, import->result_type, import->types, import->count))
        return false;
    struct code f;
    begin_import(l, &f, import);
    // OpenCL C lets a scalar stand beside vectors, and SPIR-V does not.
    uint32_t operands[MAX_ARGUMENTS] = {0};
    for (uint32_t i = 0; i < import->count; i++)
        operands[i] = emit_splat(&f, 0, f.parameters[i], shape_of(l, import->result_type).lanes);
    uint32_t *last = &operands[import->count - 1];
    if (!moves_lanes && needs_exact_pointer(&f, g->opcode, import->types[0], *last))
        *last = emit_pointer_cast(&f, *last, output_pointee(l, g->opcode, import->result_type));
    end_helper(&f, emit_extended(&f, g->opcode, import->result_type, operands, import->count));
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
    uint32_t lanes = shape_of(l, data_type).lanes;
    char suffix[4];
    snprintf(suffix, sizeof suffix, "%s%s", lanes > 1 ? "n" : "", m.rounding ? "_r" : "");
    const struct grammar_instruction *g =
        find_extended(loads ? "vload" : "vstore", lanes == 1 && *form ? "_half" : form, suffix);
    if (!g)
        return false;
    struct code f;
    begin_import(l, &f, import);
    uint32_t *pointer = &f.parameters[import->count - 1];
    if (needs_exact_pointer(&f, g->opcode, data_type, *pointer))
        *pointer = emit_pointer_cast(&f, *pointer, *form ? scalar_type(l, KIND_FLOAT, 16) : element_type(l, data_type));
    f.parameters[import->count] = loads ? lanes : m.rounding - 1;
    end_helper(&f, emit_extended(&f, g->opcode, import->result_type, f.parameters, (uint32_t)strlen(g->operands)));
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
    struct shape to = shape_of(l, import->result_type);
    struct modifiers m = {0};
    if (!take(&rest, "convert_") || import->count != 1 || !is_number(to) || !is_number(shape_of(l, import->types[0])))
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
    uint32_t inst[] = {first_word(opcode, 4), import->result_type, 0, f.parameters[0]};
    bool same = import->types[0] == import->result_type && !changes_sign;
    end_helper(&f, same ? f.parameters[0] : emit_lowered(&f, inst, m));
    return true;
}

static const struct {
    const char *name;
    uint32_t opcode, count;
} core_functions[] = {
    {"dot", SpvOpDot, 2},
    {"isnan", SpvOpIsNan, 1},
    {"isinf", SpvOpIsInf, 1},
    {"isfinite", SpvOpIsFinite, 1},
    {"isnormal", SpvOpIsNormal, 1},
    {"signbit", SpvOpSignBitSet, 1},
    {"isordered", SpvOpOrdered, 2},
    {"isunordered", SpvOpUnordered, 2},
    {"isequal", SpvOpFOrdEqual, 2},
    {"isnotequal", SpvOpFUnordNotEqual, 2},
    {"isgreater", SpvOpFOrdGreaterThan, 2},
    {"isgreaterequal", SpvOpFOrdGreaterThanEqual, 2},
    {"isless", SpvOpFOrdLessThan, 2},
    {"islessequal", SpvOpFOrdLessThanEqual, 2},
    {"islessgreater", SpvOpFOrdNotEqual, 2},
    {"any", SpvOpAny, 1},
    {"all", SpvOpAll, 1},
};

static bool fits_core(const struct linker *l, const struct import *import, uint32_t opcode)
{
    struct shape result = shape_of(l, import->result_type);
    struct shape operand = shape_of(l, import->types[0]);
    if (opcode == SpvOpAny || opcode == SpvOpAll)
        return is_of_kind(operand, KIND_INT) && is_of_kind(result, KIND_INT) && result.lanes == 1;
    if (!is_of_kind(operand, KIND_FLOAT) || import->types[import->count - 1] != import->types[0])
        return false;
    return opcode == SpvOpDot ? import->result_type == element_type(l, import->types[0])
                              : is_of_kind(result, KIND_INT) && result.lanes == operand.lanes;
}

static uint32_t emit_core(struct code *f, uint32_t opcode, uint32_t type, const uint32_t *operands, uint32_t count)
{
    uint32_t inst[] = {first_word(opcode, 3 + count), type, 0, operands[0], operands[count - 1]};
    return emit_lowered(f, inst, (struct modifiers){0});
}

// OpenCL C's truth is 1 in a scalar and -1 in a vector, and any and all look at the top bit of each lane.
static uint32_t emit_relational(struct code *f, const struct import *import, uint32_t opcode)
{
    struct linker *l = f->l;
    uint32_t lanes = shape_of(l, import->types[0]).lanes;
    uint32_t truths = value_type(l, KIND_BOOL, 0, lanes);
    uint32_t truth = 0;
    if (opcode == SpvOpAny || opcode == SpvOpAll) {
        truth = EMIT(f, SpvOpSLessThan, truths, f->parameters[0], int_constant(l, import->types[0], 0));
        truth = lanes > 1 ? emit_core(f, opcode, element_type(l, truths), &truth, 1) : truth;
    } else {
        truth = emit_core(f, opcode, truths, f->parameters, import->count);
    }
    uint32_t yes = int_constant(l, f->result_type, shape_of(l, f->result_type).lanes > 1 ? UINT64_MAX : 1);
    return EMIT(f, SpvOpSelect, f->result_type, truth, yes, int_constant(l, f->result_type, 0));
}

static bool define_core(struct linker *l, const struct import *import)
{
    for (size_t i = 0; i < COUNT_OF(core_functions); i++) {
        uint32_t opcode = core_functions[i].opcode;
        if (strcmp(import->name, core_functions[i].name) != 0 || import->count != core_functions[i].count ||
            !fits_core(l, import, opcode))
            continue;
        struct code f;
        begin_import(l, &f, import);
        if (opcode == SpvOpDot && import->types[0] == import->result_type)
            opcode = SpvOpFMul;
        bool multiplies = opcode == SpvOpDot || opcode == SpvOpFMul;
        end_helper(&f, multiplies ? emit_core(&f, opcode, f.result_type, f.parameters, 2)
                                  : emit_relational(&f, import, opcode));
        return true;
    }
    return false;
}

void define_imported_builtins(struct linker *l)
{
    for (uint32_t i = 0; i < l->user->functions.count; i++) {
        struct import import;
        l->current = l->user->functions.items[i].start;
        if (read_import(l, &l->user->functions.items[i], &import) && !define_access(l, &import) &&
            !define_conversion(l, &import) && !define_core(l, &import))
            define_elementwise(l, &import);
    }
}
