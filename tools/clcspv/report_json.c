// clcspv info --json
#include "clcspv/report.h"

#include "base/json.h"

// Each argument of a kernel has one line.
enum { LINE_DEPTH = 4 };

static void print_names(struct json *j, const char *key, clcspv_names list)
{
    json_begin_array(j, key);
    for (size_t i = 0; i < list.count; i++)
        json_text(j, NULL, list.names[i]);
    json_end_array(j);
}

static void print_argument(struct json *j, const clcspv_argument *a)
{
    json_begin_object(j, NULL);
    json_text(j, "name", a->name);
    json_text(j, "type", a->type);
    json_text(j, "kind", kind_names[a->kind]);
    json_count(j, "size", a->size);
    json_count(j, "alignment", a->alignment);
    json_text(j, "address_space", space_names[a->address_space]);
    if (a->kind == CLCSPV_ARGUMENT_POINTER) {
        json_count(j, "pointee_alignment", a->pointee_alignment);
        json_bool(j, "const", a->qualifiers & CLCSPV_QUALIFIER_CONST);
        json_bool(j, "restrict", a->qualifiers & CLCSPV_QUALIFIER_RESTRICT);
        json_bool(j, "volatile", a->qualifiers & CLCSPV_QUALIFIER_VOLATILE);
    }
    if (a->kind == CLCSPV_ARGUMENT_IMAGE) {
        json_text(j, "dimension", dimension_names[a->dimension]);
        json_bool(j, "array", a->is_array);
        json_bool(j, "depth", a->is_depth);
        json_bool(j, "multisampled", a->is_multisampled);
    }
    if (a->access)
        json_text(j, "access", access_names[a->access]);
    if (a->implicit) {
        json_text(j, "implicit", implicit_names[a->implicit]);
        json_count(j, "image", a->image);
    }
    json_end_object(j);
}

static void print_sizes(struct json *j, const char *key, const uint32_t sizes[3])
{
    if (!sizes[0])
        return;
    json_begin_array(j, key);
    for (int i = 0; i < 3; i++)
        json_count(j, NULL, sizes[i]);
    json_end_array(j);
}

static void print_kernel(struct json *j, const clcspv_kernel *kernel, bool is_shader)
{
    json_begin_object(j, NULL);
    json_text(j, "name", kernel->name);
    if (is_shader)
        json_text(j, "stage", kernel->stage);
    print_sizes(j, "required_work_group_size", kernel->required_work_group_size);
    print_sizes(j, "work_group_size_hint", kernel->work_group_size_hint);
    if (kernel->required_sub_group_size)
        json_count(j, "required_sub_group_size", kernel->required_sub_group_size);
    if (kernel->required_sub_groups)
        json_count(j, "required_sub_groups", kernel->required_sub_groups);
    if (*kernel->vector_type_hint)
        json_text(j, "vector_type_hint", kernel->vector_type_hint);
    json_begin_array(j, "arguments");
    for (size_t i = 0; i < kernel->argument_count; i++)
        print_argument(j, kernel->arguments[i]);
    json_end_array(j);
    json_end_object(j);
}

static void print_sampler(struct json *j, const clcspv_sampler *s)
{
    json_begin_object(j, NULL);
    json_count(j, "id", s->id);
    json_bool(j, "normalized", s->normalized);
    json_text(j, "addressing", addressing_name(s));
    json_text(j, "filter", filter_name(s));
    json_end_object(j);
}

static void print_spec_constant(struct json *j, const clcspv_spec_constant *s)
{
    json_begin_object(j, NULL);
    json_count(j, "id", s->id);
    json_text(j, "name", s->name);
    json_text(j, "type", s->type);
    json_count(j, "size", s->size);
    json_hex(j, "default_bits", "0x", 1, s->default_bits);
    json_end_object(j);
}

void print_json(FILE *out, const clcspv_reflection *r)
{
    struct json *j = &(struct json){.out = out, .line_depth = LINE_DEPTH};
    char version[24];
    snprintf(version, sizeof version, "%u.%u", r->version_major, r->version_minor);
    json_begin_object(j, NULL);
    json_text(j, "spirv_version", version);
    json_count(j, "pointer_bits", r->pointer_bits);
    if (r->is_shader)
        json_bool(j, "shader", true);
    print_names(j, "capabilities", r->capabilities);
    print_names(j, "extensions", r->extensions);
    print_names(j, "builtins", r->builtins);
    print_names(j, "linked_builtins", r->linked_builtins);
    print_names(j, "builtin_variables", r->builtin_variables);
    json_begin_array(j, "samplers");
    for (size_t i = 0; i < r->sampler_count; i++)
        print_sampler(j, r->samplers[i]);
    json_end_array(j);
    json_begin_array(j, "spec_constants");
    for (size_t i = 0; i < r->spec_constant_count; i++)
        print_spec_constant(j, r->spec_constants[i]);
    json_end_array(j);
    json_begin_array(j, "kernels");
    for (size_t i = 0; i < r->kernel_count; i++)
        print_kernel(j, r->kernels[i], r->is_shader);
    json_end_array(j);
    json_end_object(j);
}
