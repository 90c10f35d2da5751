// Describes a kernel: its attributes and its arguments.
#include "passes/reflection/reflect.h"
#include "spirv/enumerants.h"

#include <stdlib.h>
#include <string.h>

static void add_qualifiers(struct reflector *r, uint32_t id, uint32_t bits)
{
    if (bits)
        id_map_set(r->c, &r->qualifiers, id, id_map_get(&r->qualifiers, id) | bits);
}

static uint32_t qualifier_of(const uint32_t *decoration)
{
    bool attribute = decoration[2] == SpvDecorationFuncParamAttr;
    if (decoration[2] == SpvDecorationRestrict || (attribute && decoration[3] == SpvFunctionParameterAttributeNoAlias))
        return CLCSPV_QUALIFIER_RESTRICT;
    if (attribute && decoration[3] == SpvFunctionParameterAttributeNoWrite)
        return CLCSPV_QUALIFIER_CONST;
    return decoration[2] == SpvDecorationVolatile ? CLCSPV_QUALIFIER_VOLATILE : 0;
}

static void index_type_list(struct reflector *r, const uint32_t *inst)
{
    const char *text = string_at(r->c, inst, 2);
    if (type_list_key(text))
        key_map_set(r->c, &r->type_lists, text, type_list_key(text), (uint32_t)(inst - r->m->words));
}

static const char *vector_hint(const struct reflector *r, uint32_t hint)
{
    static const char *const elements[] = {"char", "short", "int", "long", "half", "float", "double"};
    uint32_t lanes = hint >> 16;
    if ((hint & 0xffff) >= COUNT_OF(elements))
        return "";
    return format_text(r->c, "%s%.0u", elements[hint & 0xffff], lanes > 1 ? lanes : 0);
}

static void apply_mode(const struct reflector *r, const uint32_t *inst)
{
    const struct function *f = module_function(r->m, inst[1]);
    if (!f)
        return;
    clcspv_kernel *kernel = &r->attributes[f - r->m->functions.items];
    uint32_t values[3] = {0};
    for (uint32_t i = 0; i < 3 && 3 + i < length_of(inst); i++)
        values[i] = opcode_of(inst) == SpvOpExecutionModeId ? (uint32_t)constant_bits(r->m, inst[3 + i]) : inst[3 + i];
    if (inst[2] == SpvExecutionModeLocalSize || inst[2] == SpvExecutionModeLocalSizeId)
        memcpy(kernel->required_work_group_size, values, sizeof values);
    else if (inst[2] == SpvExecutionModeLocalSizeHint || inst[2] == SpvExecutionModeLocalSizeHintId)
        memcpy(kernel->work_group_size_hint, values, sizeof values);
    else if (inst[2] == SpvExecutionModeSubgroupSize)
        kernel->required_sub_group_size = values[0];
    else if (inst[2] == SpvExecutionModeSubgroupsPerWorkgroup || inst[2] == SpvExecutionModeSubgroupsPerWorkgroupId)
        kernel->required_sub_groups = values[0];
    else if (inst[2] == SpvExecutionModeVecTypeHint)
        kernel->vector_type_hint = vector_hint(r, values[0]);
}

void index_kernel_notes(struct reflector *r)
{
    r->attributes = allocate(r->c, r->m->functions.count, sizeof *r->attributes);
    FOR_INSTRUCTIONS (inst, r->m->words + HEADER_WORDS, r->m->section_end[SECTION_GLOBALS]) {
        if (opcode_of(inst) == SpvOpDecorate)
            add_qualifiers(r, inst[1], qualifier_of(inst));
        else if (opcode_of(inst) == SpvOpString)
            index_type_list(r, inst);
        else if (opcode_of(inst) == SpvOpExecutionMode || opcode_of(inst) == SpvOpExecutionModeId)
            apply_mode(r, inst);
        for (uint32_t at = 2; opcode_of(inst) == SpvOpGroupDecorate && at < length_of(inst); at++)
            add_qualifiers(r, inst[at], id_map_get(&r->qualifiers, inst[1]));
    }
}

static const char *type_list(const struct reflector *r, const char *kind, const char *kernel)
{
    const char *key = format_text(r->c, "%s.%s", kind, kernel);
    uint32_t offset = key_map_get(&r->type_lists, key, strlen(key));
    return offset ? string_at(r->c, r->m->words + offset, 2) + strlen(key) + 1 : "";
}

// A C++ type may hold commas of its own.
static const char *next_item(const struct reflector *r, const char **list)
{
    const char *start = *list;
    const char *at = start;
    for (int depth = 0; *at && (depth > 0 || *at != ','); at++)
        depth += (*at == '<' || *at == '(') - (*at == '>' || *at == ')');
    *list = at + (*at == ',');
    return format_text(r->c, "%.*s", (int)(at - start), start);
}

static clcspv_address_space address_space(uint32_t storage)
{
    switch (storage) {
    case SpvStorageClassFunction:
        return CLCSPV_SPACE_PRIVATE;
    case SpvStorageClassUniformConstant:
        return CLCSPV_SPACE_CONSTANT;
    case SpvStorageClassWorkgroup:
        return CLCSPV_SPACE_LOCAL;
    case SpvStorageClassGeneric:
        return CLCSPV_SPACE_GENERIC;
    default:
        return CLCSPV_SPACE_GLOBAL;
    }
}

static clcspv_access access_of(uint32_t qualifier)
{
    if (qualifier == SpvAccessQualifierReadOnly)
        return CLCSPV_ACCESS_READ_ONLY;
    return qualifier == SpvAccessQualifierWriteOnly ? CLCSPV_ACCESS_WRITE_ONLY : CLCSPV_ACCESS_READ_WRITE;
}

// A structure is passed by value as a pointer to private memory.
static void describe_pointer(const struct reflector *r, clcspv_argument *a, uint32_t id, const uint32_t *type)
{
    struct layout pointee = layout_of(r, pointee_type(type));
    const uint32_t *aligned = module_decoration(r->m, id, SpvDecorationAlignment);
    if (aligned && aligned[3] > pointee.alignment)
        pointee.alignment = aligned[3];
    const uint32_t *attribute = module_decoration(r->m, id, SpvDecorationFuncParamAttr);
    if (type[2] == SpvStorageClassFunction || (attribute && attribute[3] == SpvFunctionParameterAttributeByVal)) {
        a->type = type_text(r, pointee_type(type));
        a->size = pointee.size;
        a->alignment = pointee.alignment;
        return;
    }
    a->kind = CLCSPV_ARGUMENT_POINTER;
    a->address_space = address_space(type[2]);
    a->pointee_alignment = pointee.alignment;
    a->qualifiers = id_map_get(&r->qualifiers, id);
    a->qualifiers |= a->address_space == CLCSPV_SPACE_CONSTANT ? CLCSPV_QUALIFIER_CONST : 0;
}

static void describe_image(clcspv_argument *a, const uint32_t *type)
{
    a->kind = CLCSPV_ARGUMENT_IMAGE;
    a->address_space = CLCSPV_SPACE_GLOBAL;
    a->access = access_of(length_of(type) > 9 ? type[9] : SpvAccessQualifierReadOnly);
    if (type[3] <= SpvDim3D)
        a->dimension = (clcspv_dimension)(CLCSPV_DIMENSION_1D + type[3]);
    else if (type[3] == SpvDimBuffer)
        a->dimension = CLCSPV_DIMENSION_BUFFER;
    a->is_depth = type[4] == 1;
    a->is_array = type[5] != 0;
    a->is_multisampled = type[6] != 0;
}

static clcspv_argument *describe_argument(const struct reflector *r, const uint32_t *parameter)
{
    clcspv_argument *a = allocate(r->c, 1, sizeof *a);
    const char *name = module_name(r->c, r->m, parameter[2]);
    struct layout layout = layout_of(r, parameter[1]);
    *a = (clcspv_argument){name ? name : "", type_text(r, parameter[1]), .size = layout.size,
                           .alignment = layout.alignment};
    const uint32_t *type = module_definition(r->m, parameter[1]);
    uint32_t opcode = type ? opcode_of(type) : SpvOpNop;
    if (type && is_pointer_type(type)) {
        describe_pointer(r, a, parameter[2], type);
    } else if (opcode == SpvOpTypeImage) {
        describe_image(a, type);
    } else if (opcode == SpvOpTypePipe) {
        a->kind = CLCSPV_ARGUMENT_PIPE;
        a->address_space = CLCSPV_SPACE_GLOBAL;
        a->access = access_of(type[2]);
    } else if (opcode == SpvOpTypeSampler || opcode == SpvOpTypeQueue) {
        a->kind = opcode == SpvOpTypeSampler ? CLCSPV_ARGUMENT_SAMPLER : CLCSPV_ARGUMENT_QUEUE;
    } else if (opcode != SpvOpTypeStruct && opcode != SpvOpTypeArray && !is_value(module_shape(r->m, parameter[1]))) {
        a->kind = CLCSPV_ARGUMENT_OTHER;
    }
    return a;
}

static void apply_spelling(clcspv_argument *a, const char *type, const char *qualifiers)
{
    if (*type)
        a->type = type;
    a->qualifiers |= strstr(qualifiers, "const") ? CLCSPV_QUALIFIER_CONST : 0;
    a->qualifiers |= strstr(qualifiers, "restrict") ? CLCSPV_QUALIFIER_RESTRICT : 0;
    a->qualifiers |= strstr(qualifiers, "volatile") ? CLCSPV_QUALIFIER_VOLATILE : 0;
}

static void mark_implicit(clcspv_argument *a, const clcspv_kernel *kernel)
{
    for (uint32_t query = FIRST_QUERY; query < QUERY_LIMIT; query++) {
        size_t length = strlen(implicit_prefix(query));
        if (strncmp(a->name, implicit_prefix(query), length) != 0)
            continue;
        char *end = NULL;
        size_t image = strtoul(a->name + length, &end, 10);
        if (!*end && image < kernel->argument_count && kernel->arguments[image]->kind == CLCSPV_ARGUMENT_IMAGE) {
            a->implicit = (clcspv_implicit)query;
            a->image = image;
            a->type = query == CLCSPV_IMPLICIT_IMAGE_SIZE ? "uint4" : "uint";
        }
    }
}

clcspv_kernel *describe_kernel(const struct reflector *r, const uint32_t *entry_point)
{
    const struct module *m = r->m;
    const struct function *f = module_function(m, entry_point[2]);
    if (!f)
        module_fail(r->c, m, entry_point, "the entry point %%%u is not a function", entry_point[2]);
    clcspv_kernel *kernel = allocate(r->c, 1, sizeof *kernel);
    const clcspv_argument **arguments = allocate(r->c, (size_t)f->parameter_count + 1, sizeof(void *));
    *kernel = r->attributes[f - m->functions.items];
    kernel->name = string_at(r->c, entry_point, 3);
    kernel->arguments = arguments;
    const struct enumerant *stage = find_enumerant(stage_enumerants, entry_point[1]);
    kernel->stage = stage ? stage->name : format_text(r->c, "%u", entry_point[1]);
    const char *hint = kernel->vector_type_hint;
    kernel->vector_type_hint = hint ? format_text(r->c, "%s%s", type_list(r, HINT_SIGN, kernel->name), hint) : "";
    const char *types = type_list(r, TYPE_LIST, kernel->name);
    types = *types ? types : type_list(r, SOFT_TYPE_LIST, kernel->name);
    const char *qualifiers = type_list(r, QUALIFIER_LIST, kernel->name);
    for (const uint32_t *inst = f->start; kernel->argument_count < f->parameter_count; inst += length_of(inst)) {
        spend(r->c, 1);
        if (opcode_of(inst) != SpvOpFunctionParameter)
            continue;
        clcspv_argument *a = describe_argument(r, inst);
        apply_spelling(a, next_item(r, &types), next_item(r, &qualifiers));
        mark_implicit(a, kernel);
        arguments[kernel->argument_count++] = a;
    }
    return kernel;
}
