// clcspv info
#include "cli/cli.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

const char *const kind_names[] = {"value", "pointer", "image", "sampler", "pipe", "queue", "other"};
const char *const space_names[] = {"private", "global", "constant", "local", "generic"};
const char *const access_names[] = {"none", "read_only", "write_only", "read_write"};
const char *const dimension_names[] = {"none", "1d", "2d", "3d", "buffer"};
const char *const implicit_names[] = {"none", "size", "format", "order", "levels", "samples"};

const char *addressing_name(const clcspv_sampler *sampler)
{
    static const char *const names[] = {"none", "clamp_to_edge", "clamp", "repeat", "mirrored_repeat"};
    return sampler->addressing_mode < COUNT_OF(names) ? names[sampler->addressing_mode] : "unknown";
}

const char *filter_name(const clcspv_sampler *sampler)
{
    static const char *const names[] = {"nearest", "linear"};
    return sampler->filter_mode < COUNT_OF(names) ? names[sampler->filter_mode] : "unknown";
}

static void print_names(const char *title, clcspv_names list)
{
    printf("%-20s", title);
    for (size_t i = 0; i < list.count; i++)
        printf(" %s", list.names[i]);
    puts(list.count ? "" : " none");
}

static void print_sizes(const char *title, const uint32_t sizes[3])
{
    if (sizes[0])
        printf("  %s %u x %u x %u\n", title, sizes[0], sizes[1], sizes[2]);
}

static void print_details(const clcspv_argument *a)
{
    printf("%s%s%s", a->qualifiers & CLCSPV_QUALIFIER_CONST ? " const" : "",
           a->qualifiers & CLCSPV_QUALIFIER_RESTRICT ? " restrict" : "",
           a->qualifiers & CLCSPV_QUALIFIER_VOLATILE ? " volatile" : "");
    if (a->dimension)
        printf(" %s%s%s%s", dimension_names[a->dimension], a->is_array ? " array" : "", a->is_depth ? " depth" : "",
               a->is_multisampled ? " multisampled" : "");
    if (a->access)
        printf(" %s", access_names[a->access]);
    if (a->implicit)
        printf(" (implicit: the %s of image %zu)", implicit_names[a->implicit], a->image);
}

static int wider(int width, const char *text)
{
    return strlen(text) > (size_t)width ? (int)strlen(text) : width;
}

static void print_kernel(const clcspv_kernel *kernel)
{
    printf("\nkernel %s\n", kernel->name);
    print_sizes("required work-group size", kernel->required_work_group_size);
    print_sizes("work-group size hint", kernel->work_group_size_hint);
    if (kernel->required_sub_group_size)
        printf("  required sub-group size %u\n", kernel->required_sub_group_size);
    if (kernel->required_sub_groups)
        printf("  required sub-groups %u\n", kernel->required_sub_groups);
    if (*kernel->vector_type_hint)
        printf("  vector type hint %s\n", kernel->vector_type_hint);
    int name = 4;
    int type = 4;
    for (size_t i = 0; i < kernel->argument_count; i++) {
        name = wider(name, kernel->arguments[i]->name);
        type = wider(type, kernel->arguments[i]->type);
    }
    if (kernel->argument_count)
        printf("  %2s  %-*s  %-*s  %-7s  %4s  %5s  space\n", "#", name, "name", type, "type", "kind", "size", "align");
    for (size_t i = 0; i < kernel->argument_count; i++) {
        const clcspv_argument *a = kernel->arguments[i];
        printf("  %2zu  %-*s  %-*s  %-7s  %4" PRIu64 "  %5" PRIu64 "  %s", i, name, *a->name ? a->name : "-", type,
               a->type, kind_names[a->kind], a->size, a->alignment, space_names[a->address_space]);
        print_details(a);
        putchar('\n');
    }
}

static void print_table(const clcspv_reflection *r)
{
    printf("SPIR-V %u.%u, %u-bit pointers\n", r->version_major, r->version_minor, r->pointer_bits);
    print_names("capabilities:", r->capabilities);
    print_names("extensions:", r->extensions);
    print_names("builtins left:", r->builtins);
    print_names("builtins linked in:", r->linked_builtins);
    print_names("builtin variables:", r->builtin_variables);
    for (const clcspv_sampler *const *s = r->samplers; *s; s++)
        printf("sampler %%%u: %s, addressing %s, filter %s\n", (*s)->id,
               (*s)->normalized ? "normalized" : "not normalized", addressing_name(*s), filter_name(*s));
    for (const clcspv_spec_constant *const *s = r->spec_constants; *s; s++)
        printf("specialisation constant %u: %s%s%s, %zu bytes, default bits 0x%" PRIx64 "\n", (*s)->id, (*s)->type,
               *(*s)->name ? " " : "", (*s)->name, (*s)->size, (*s)->default_bits);
    for (size_t i = 0; i < r->kernel_count; i++)
        print_kernel(r->kernels[i]);
}

int command_info(char **words)
{
    const char *input = NULL;
    bool json = false;
    for (bool only_files = false; *words; words++) {
        if (only_files || **words != '-' || !(*words)[1]) {
            if (input)
                return usage_error("more than one input: %s and %s", input, *words);
            input = *words;
        } else if (strcmp(*words, "--json") == 0) {
            json = true;
        } else if (strcmp(*words, "--") == 0) {
            only_files = true;
        } else {
            return usage_error("unknown option '%s'", *words);
        }
    }
    if (!input)
        return usage_error("no input was given");
    struct bytes module;
    if (!read_input(input, &module))
        return EXIT_FAILED;
    clcspv_log *log = clcspv_log_create();
    clcspv_reflection *reflection = NULL;
    clcspv_result result = clcspv_reflect(module.data, module.size, &reflection, log);
    print_log(log, input);
    if (result == CLCSPV_OK)
        (json ? print_json : print_table)(reflection);
    clcspv_reflection_destroy(reflection);
    clcspv_log_destroy(log);
    free(module.data);
    return result == CLCSPV_OK ? EXIT_DONE : EXIT_FAILED;
}
