// Describes a module as a whole.
#include "passes/reflection/reflect.h"

#include "spirv/enumerants.h"

#include <stdlib.h>

struct name_set {
    LIST(const char *) list;
    struct key_map seen;
};

struct findings {
    LIST(const clcspv_kernel *) kernels;
    LIST(const clcspv_sampler *) samplers;
    LIST(const clcspv_spec_constant *) constants;
    struct id_map spec_ids; // constant or group -> the word offset of its decoration
    struct name_set capabilities, extensions, builtins, linked, variables;
};

// NOLINTBEGIN(bugprone-sizeof-expression): these are lists of pointers

static void add_name(struct context *c, struct name_set *set, const char *name)
{
    if (!name || key_map_get(&set->seen, name, strlen(name)))
        return;
    key_map_set(c, &set->seen, name, strlen(name), 1);
    *LIST_ADD(c, set->list) = name;
}

static void add_enumerant(struct context *c, struct name_set *set, const struct enumerant *table, uint32_t value)
{
    const struct enumerant *e = find_enumerant(table, value);
    add_name(c, set, e ? e->name : format_text(c, "%u", value));
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static clcspv_names sorted(struct context *c, struct name_set *set)
{
    size_t count = set->list.count;
    *LIST_ADD(c, set->list) = NULL;
    qsort(set->list.items, count, sizeof *set->list.items, compare_names);
    return (clcspv_names){set->list.items, count};
}

static void add_spec_constant(const struct reflector *r, struct findings *found, const uint32_t *inst)
{
    uint32_t decoration = id_map_get(&found->spec_ids, inst[2]);
    if (!decoration)
        return;
    const char *name = module_name(r->c, r->m, inst[2]);
    clcspv_spec_constant *constant = allocate(r->c, 1, sizeof *constant);
    *constant = (clcspv_spec_constant){r->m->words[decoration + 3], name ? name : "", type_text(r, inst[1]),
                                       (size_t)layout_of(r, inst[1]).size, constant_bits(r->m, inst[2])};
    *LIST_ADD(r->c, found->constants) = constant;
}

static void look_at_global(const struct reflector *r, struct findings *found, const uint32_t *inst)
{
    struct context *c = r->c;
    switch (opcode_of(inst)) {
    case SpvOpCapability:
        add_enumerant(c, &found->capabilities, capability_enumerants, inst[1]);
        break;
    case SpvOpExtension:
        add_name(c, &found->extensions, string_at(c, inst, 1));
        break;
    case SpvOpEntryPoint: {
        const clcspv_kernel *kernel = describe_kernel(r, inst);
        *LIST_ADD(c, found->kernels) = kernel;
        break;
    }
    case SpvOpDecorate:
        if (inst[2] == SpvDecorationBuiltIn)
            add_enumerant(c, &found->variables, variable_enumerants, inst[3]);
        if (inst[2] == SpvDecorationSpecId && length_of(inst) > 3)
            id_map_set(c, &found->spec_ids, inst[1], (uint32_t)(inst - r->m->words));
        break;
    case SpvOpMemberDecorate:
        if (inst[3] == SpvDecorationBuiltIn && length_of(inst) > 4)
            add_enumerant(c, &found->variables, variable_enumerants, inst[4]);
        break;
    case SpvOpGroupDecorate:
        for (uint32_t at = 2; at < length_of(inst) && id_map_get(&found->spec_ids, inst[1]); at++)
            id_map_set(c, &found->spec_ids, inst[at], id_map_get(&found->spec_ids, inst[1]));
        break;
    case SpvOpSpecConstant:
    case SpvOpSpecConstantTrue:
    case SpvOpSpecConstantFalse:
        add_spec_constant(r, found, inst);
        break;
    case SpvOpConstantSampler: {
        clcspv_sampler *sampler = allocate(c, 1, sizeof *sampler);
        *sampler = (clcspv_sampler){inst[2], inst[3], inst[5], inst[4] != 0};
        *LIST_ADD(c, found->samplers) = sampler;
        break;
    }
    default:
        break;
    }
}

static void look_at_function(const struct reflector *r, struct findings *found, const struct function *f)
{
    const char *type = NULL;
    bool users = !linked_builtin(r->c, r->m, f->id, &type);
    FOR_INSTRUCTIONS (inst, f->start, f->end) {
        if (module_set_grammar(r->m, inst)) {
            const struct grammar_instruction *g = grammar_find(module_set_grammar(r->m, inst), inst[4]);
            add_name(r->c, &found->builtins, g ? g->name : format_text(r->c, "%u", inst[4]));
        } else if (users && opcode_of(inst) == SpvOpFunctionCall) {
            add_name(r->c, &found->linked, linked_builtin(r->c, r->m, inst[3], &type));
        }
    }
}

clcspv_reflection reflect_module(struct context *c, const struct module *m)
{
    struct reflector r = {.c = c, .m = m};
    lay_out_types(&r);
    index_kernel_notes(&r);
    struct findings found = {0};
    FOR_INSTRUCTIONS (inst, m->words + HEADER_WORDS, m->section_end[SECTION_GLOBALS])
        look_at_global(&r, &found, inst);
    for (uint32_t i = 0; i < m->functions.count; i++)
        look_at_function(&r, &found, &m->functions.items[i]);

    *LIST_ADD(c, found.kernels) = NULL;
    *LIST_ADD(c, found.samplers) = NULL;
    *LIST_ADD(c, found.constants) = NULL;
    return (clcspv_reflection){
        .version_major = m->version >> 16,
        .version_minor = m->version >> 8 & 0xff,
        .pointer_bits = m->pointer_bits,
        .kernels = found.kernels.items,
        .kernel_count = found.kernels.count - 1,
        .samplers = found.samplers.items,
        .sampler_count = found.samplers.count - 1,
        .spec_constants = found.constants.items,
        .spec_constant_count = found.constants.count - 1,
        .capabilities = sorted(c, &found.capabilities),
        .extensions = sorted(c, &found.extensions),
        .builtins = sorted(c, &found.builtins),
        .linked_builtins = sorted(c, &found.linked),
        .builtin_variables = sorted(c, &found.variables),
        .is_shader = m->is_shader,
    };
}

// NOLINTEND(bugprone-sizeof-expression)
