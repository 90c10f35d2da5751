// clcspv info --json
#include "cli/cli.h"

#include <inttypes.h>

// The length of the UTF-8 character at `at`, or zero if it is malformed.
static size_t character_length(const unsigned char *at)
{
    if (at[0] < 0x80)
        return 1;
    size_t length = at[0] >= 0xf0 ? 4 : at[0] >= 0xe0 ? 3 : 2;
    uint32_t code = at[0] & 0xffU >> (length + 1);
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (at[i] & 0x3f);
    }
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    bool valid = at[0] >= 0xc0 && at[0] < 0xf8 && code >= least[length] && code <= 0x10ffff && code >> 11 != 0x1b;
    return valid ? length : 0;
}

static void print_string(const char *before, const char *text)
{
    printf("%s\"", before);
    for (const unsigned char *at = (const unsigned char *)text; *at;) {
        size_t length = character_length(at);
        if (!length || *at < ' ' || *at == '"' || *at == '\\')
            printf("\\u%04x", length ? *at : 0xfffdU);
        else
            fwrite(at, 1, length, stdout);
        at += length ? length : 1;
    }
    putchar('"');
}

static const char *truth(unsigned value)
{
    return value ? "true" : "false";
}

static void print_names(const char *key, clcspv_names list)
{
    printf(",\n  \"%s\": [", key);
    for (size_t i = 0; i < list.count; i++)
        print_string(i ? ", " : "", list.names[i]);
    putchar(']');
}

static void print_argument(const clcspv_argument *a)
{
    print_string("\n        {\"name\": ", a->name);
    print_string(", \"type\": ", a->type);
    printf(", \"kind\": \"%s\", \"size\": %" PRIu64 ", \"alignment\": %" PRIu64 ", \"address_space\": \"%s\"",
           kind_names[a->kind], a->size, a->alignment, space_names[a->address_space]);
    if (a->kind == CLCSPV_ARGUMENT_POINTER)
        printf(", \"pointee_alignment\": %" PRIu64 ", \"const\": %s, \"restrict\": %s, \"volatile\": %s",
               a->pointee_alignment, truth(a->qualifiers & CLCSPV_QUALIFIER_CONST),
               truth(a->qualifiers & CLCSPV_QUALIFIER_RESTRICT), truth(a->qualifiers & CLCSPV_QUALIFIER_VOLATILE));
    if (a->kind == CLCSPV_ARGUMENT_IMAGE)
        printf(", \"dimension\": \"%s\", \"array\": %s, \"depth\": %s, \"multisampled\": %s",
               dimension_names[a->dimension], truth(a->is_array), truth(a->is_depth), truth(a->is_multisampled));
    if (a->access)
        printf(", \"access\": \"%s\"", access_names[a->access]);
    if (a->implicit)
        printf(", \"implicit\": \"%s\", \"image\": %zu", implicit_names[a->implicit], a->image);
    putchar('}');
}

static void print_sizes(const char *key, const uint32_t sizes[3])
{
    if (sizes[0])
        printf(",\n      \"%s\": [%u, %u, %u]", key, sizes[0], sizes[1], sizes[2]);
}

static void print_kernel(const clcspv_kernel *kernel)
{
    print_string("\n    {\n      \"name\": ", kernel->name);
    print_sizes("required_work_group_size", kernel->required_work_group_size);
    print_sizes("work_group_size_hint", kernel->work_group_size_hint);
    if (kernel->required_sub_group_size)
        printf(",\n      \"required_sub_group_size\": %u", kernel->required_sub_group_size);
    if (kernel->required_sub_groups)
        printf(",\n      \"required_sub_groups\": %u", kernel->required_sub_groups);
    if (*kernel->vector_type_hint)
        print_string(",\n      \"vector_type_hint\": ", kernel->vector_type_hint);
    fputs(",\n      \"arguments\": [", stdout);
    for (size_t i = 0; i < kernel->argument_count; i++) {
        fputs(i ? "," : "", stdout);
        print_argument(kernel->arguments[i]);
    }
    fputs("\n      ]\n    }", stdout);
}

void print_json(const clcspv_reflection *r)
{
    printf("{\n  \"spirv_version\": \"%u.%u\",\n  \"pointer_bits\": %u", r->version_major, r->version_minor,
           r->pointer_bits);
    print_names("capabilities", r->capabilities);
    print_names("extensions", r->extensions);
    print_names("builtins", r->builtins);
    print_names("linked_builtins", r->linked_builtins);
    print_names("builtin_variables", r->builtin_variables);
    fputs(",\n  \"samplers\": [", stdout);
    for (size_t i = 0; i < r->sampler_count; i++) {
        const clcspv_sampler *s = r->samplers[i];
        printf("%s\n    {\"id\": %u, \"normalized\": %s, \"addressing\": \"%s\", \"filter\": \"%s\"}", i ? "," : "",
               s->id, truth(s->normalized), addressing_name(s), filter_name(s));
    }
    fputs("],\n  \"spec_constants\": [", stdout);
    for (size_t i = 0; i < r->spec_constant_count; i++) {
        const clcspv_spec_constant *s = r->spec_constants[i];
        printf("%s\n    {\"id\": %u", i ? "," : "", s->id);
        print_string(", \"name\": ", s->name);
        print_string(", \"type\": ", s->type);
        printf(", \"size\": %zu, \"default_bits\": \"0x%" PRIx64 "\"}", s->size, s->default_bits);
    }
    fputs("],\n  \"kernels\": [", stdout);
    for (size_t i = 0; i < r->kernel_count; i++) {
        fputs(i ? "," : "", stdout);
        print_kernel(r->kernels[i]);
    }
    puts("\n  ]\n}");
}
