// clcspv info --json
#include "clcspv/report.h"

#include "base/printable.h"

#include <inttypes.h>

static void print_string(FILE *out, const char *before, const char *text)
{
    fprintf(out, "%s\"", before);
    while (*text) {
        struct character c = first_character(text);
        if (!c.is_printable || c.code == '"' || c.code == '\\')
            fprintf(out, "\\u%04x", c.code);
        else
            fwrite(text, 1, c.length, out);
        text += c.length;
    }
    fputc('"', out);
}

static const char *truth(unsigned value)
{
    return value ? "true" : "false";
}

static void print_names(FILE *out, const char *key, clcspv_names list)
{
    fprintf(out, ",\n  \"%s\": [", key);
    for (size_t i = 0; i < list.count; i++)
        print_string(out, i ? ", " : "", list.names[i]);
    fputc(']', out);
}

static void print_argument(FILE *out, const clcspv_argument *a)
{
    print_string(out, "\n        {\"name\": ", a->name);
    print_string(out, ", \"type\": ", a->type);
    fprintf(out, ", \"kind\": \"%s\", \"size\": %" PRIu64 ", \"alignment\": %" PRIu64 ", \"address_space\": \"%s\"",
            kind_names[a->kind], a->size, a->alignment, space_names[a->address_space]);
    if (a->kind == CLCSPV_ARGUMENT_POINTER)
        fprintf(out, ", \"pointee_alignment\": %" PRIu64 ", \"const\": %s, \"restrict\": %s, \"volatile\": %s",
                a->pointee_alignment, truth(a->qualifiers & CLCSPV_QUALIFIER_CONST),
                truth(a->qualifiers & CLCSPV_QUALIFIER_RESTRICT), truth(a->qualifiers & CLCSPV_QUALIFIER_VOLATILE));
    if (a->kind == CLCSPV_ARGUMENT_IMAGE)
        fprintf(out, ", \"dimension\": \"%s\", \"array\": %s, \"depth\": %s, \"multisampled\": %s",
                dimension_names[a->dimension], truth(a->is_array), truth(a->is_depth), truth(a->is_multisampled));
    if (a->access)
        fprintf(out, ", \"access\": \"%s\"", access_names[a->access]);
    if (a->implicit)
        fprintf(out, ", \"implicit\": \"%s\", \"image\": %zu", implicit_names[a->implicit], a->image);
    fputc('}', out);
}

static void print_sizes(FILE *out, const char *key, const uint32_t sizes[3])
{
    if (sizes[0])
        fprintf(out, ",\n      \"%s\": [%u, %u, %u]", key, sizes[0], sizes[1], sizes[2]);
}

static void print_kernel(FILE *out, const clcspv_kernel *kernel)
{
    print_string(out, "\n    {\n      \"name\": ", kernel->name);
    print_sizes(out, "required_work_group_size", kernel->required_work_group_size);
    print_sizes(out, "work_group_size_hint", kernel->work_group_size_hint);
    if (kernel->required_sub_group_size)
        fprintf(out, ",\n      \"required_sub_group_size\": %u", kernel->required_sub_group_size);
    if (kernel->required_sub_groups)
        fprintf(out, ",\n      \"required_sub_groups\": %u", kernel->required_sub_groups);
    if (*kernel->vector_type_hint)
        print_string(out, ",\n      \"vector_type_hint\": ", kernel->vector_type_hint);
    fputs(",\n      \"arguments\": [", out);
    for (size_t i = 0; i < kernel->argument_count; i++) {
        fputs(i ? "," : "", out);
        print_argument(out, kernel->arguments[i]);
    }
    fputs("\n      ]\n    }", out);
}

void print_json(FILE *out, const clcspv_reflection *r)
{
    fprintf(out, "{\n  \"spirv_version\": \"%u.%u\",\n  \"pointer_bits\": %u", r->version_major, r->version_minor,
            r->pointer_bits);
    print_names(out, "capabilities", r->capabilities);
    print_names(out, "extensions", r->extensions);
    print_names(out, "builtins", r->builtins);
    print_names(out, "linked_builtins", r->linked_builtins);
    print_names(out, "builtin_variables", r->builtin_variables);
    fputs(",\n  \"samplers\": [", out);
    for (size_t i = 0; i < r->sampler_count; i++) {
        const clcspv_sampler *s = r->samplers[i];
        fprintf(out, "%s\n    {\"id\": %u, \"normalized\": %s, \"addressing\": \"%s\", \"filter\": \"%s\"}",
                i ? "," : "", s->id, truth(s->normalized), addressing_name(s), filter_name(s));
    }
    fputs("],\n  \"spec_constants\": [", out);
    for (size_t i = 0; i < r->spec_constant_count; i++) {
        const clcspv_spec_constant *s = r->spec_constants[i];
        fprintf(out, "%s\n    {\"id\": %u", i ? "," : "", s->id);
        print_string(out, ", \"name\": ", s->name);
        print_string(out, ", \"type\": ", s->type);
        fprintf(out, ", \"size\": %zu, \"default_bits\": \"0x%" PRIx64 "\"}", s->size, s->default_bits);
    }
    fputs("],\n  \"kernels\": [", out);
    for (size_t i = 0; i < r->kernel_count; i++) {
        fputs(i ? "," : "", out);
        print_kernel(out, r->kernels[i]);
    }
    fputs("\n  ]\n}\n", out);
}
