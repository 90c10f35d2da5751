// clcspv info, for people.
#include "clcspv/report.h"

#include "base/printable.h"

#include <inttypes.h>

// A longer name pushes its own row aside, and no other.
enum { MAX_COLUMN = 48 };

int print_plain(FILE *out, const char *text)
{
    int width = 0;
    for (size_t step = 0; *text; text += step) {
        struct character c = first_character(text);
        step = c.is_printable ? c.length : 1;
        if (c.is_printable)
            width += (int)fwrite(text, step, 1, out);
        else
            width += fprintf(out, "\\x%02x", (unsigned char)*text);
    }
    return width;
}

static int print_name(FILE *out, const char *before, const char *name)
{
    fputs(before, out);
    return print_plain(out, name);
}

static void print_column(FILE *out, const char *name, int width)
{
    int written = print_name(out, "  ", name);
    fprintf(out, "%*s", written < width ? width - written : 0, "");
}

static void print_names(FILE *out, const char *title, clcspv_names list)
{
    fprintf(out, "%-20s", title);
    for (size_t i = 0; i < list.count; i++)
        print_name(out, " ", list.names[i]);
    fputs(list.count ? "\n" : " none\n", out);
}

static void print_sizes(FILE *out, const char *title, const uint32_t sizes[3])
{
    if (sizes[0])
        fprintf(out, "  %s %u x %u x %u\n", title, sizes[0], sizes[1], sizes[2]);
}

static void print_details(FILE *out, const clcspv_argument *a)
{
    fprintf(out, "%s%s%s", a->qualifiers & CLCSPV_QUALIFIER_CONST ? " const" : "",
            a->qualifiers & CLCSPV_QUALIFIER_RESTRICT ? " restrict" : "",
            a->qualifiers & CLCSPV_QUALIFIER_VOLATILE ? " volatile" : "");
    if (a->dimension)
        fprintf(out, " %s%s%s%s", dimension_names[a->dimension], a->is_array ? " array" : "",
                a->is_depth ? " depth" : "", a->is_multisampled ? " multisampled" : "");
    if (a->access)
        fprintf(out, " %s", access_names[a->access]);
    if (a->implicit)
        fprintf(out, " (implicit: the %s of image %zu)", implicit_names[a->implicit], a->image);
}

static int wider(int width, const char *text)
{
    size_t length = make_printable(NULL, text, "");
    return length > (size_t)width && length <= MAX_COLUMN ? (int)length : width;
}

static void print_kernel(FILE *out, const clcspv_kernel *kernel, bool is_shader)
{
    if (is_shader)
        fprintf(out, "\n%s", kernel->stage);
    print_name(out, is_shader ? " shader " : "\nkernel ", kernel->name);
    fputc('\n', out);
    print_sizes(out, "required work-group size", kernel->required_work_group_size);
    print_sizes(out, "work-group size hint", kernel->work_group_size_hint);
    if (kernel->required_sub_group_size)
        fprintf(out, "  required sub-group size %u\n", kernel->required_sub_group_size);
    if (kernel->required_sub_groups)
        fprintf(out, "  required sub-groups %u\n", kernel->required_sub_groups);
    if (*kernel->vector_type_hint)
        fprintf(out, "  vector type hint %s\n", kernel->vector_type_hint);
    int name = 4;
    int type = 4;
    for (size_t i = 0; i < kernel->argument_count; i++) {
        name = wider(name, kernel->arguments[i]->name);
        type = wider(type, kernel->arguments[i]->type);
    }
    if (kernel->argument_count)
        fprintf(out, "  %2s  %-*s  %-*s  %-7s  %4s  %5s  space\n", "#", name, "name", type, "type", "kind", "size",
                "align");
    for (size_t i = 0; i < kernel->argument_count; i++) {
        const clcspv_argument *a = kernel->arguments[i];
        fprintf(out, "  %2zu", i);
        print_column(out, *a->name ? a->name : "-", name);
        print_column(out, a->type, type);
        fprintf(out, "  %-7s  %4" PRIu64 "  %5" PRIu64 "  %s", kind_names[a->kind], a->size, a->alignment,
                space_names[a->address_space]);
        print_details(out, a);
        fputc('\n', out);
    }
}

void print_table(FILE *out, const clcspv_reflection *r)
{
    fprintf(out, "SPIR-V %u.%u, ", r->version_major, r->version_minor);
    fprintf(out, r->is_shader ? "a shader\n" : "%u-bit pointers\n", r->pointer_bits);
    print_names(out, "capabilities:", r->capabilities);
    print_names(out, "extensions:", r->extensions);
    print_names(out, "builtins left:", r->builtins);
    print_names(out, "builtins linked in:", r->linked_builtins);
    print_names(out, "builtin variables:", r->builtin_variables);
    for (const clcspv_sampler *const *s = r->samplers; *s; s++)
        fprintf(out, "sampler %%%u: %s, addressing %s, filter %s\n", (*s)->id,
                (*s)->normalized ? "normalized" : "not normalized", addressing_name(*s), filter_name(*s));
    for (const clcspv_spec_constant *const *s = r->spec_constants; *s; s++) {
        fprintf(out, "specialisation constant %u:", (*s)->id);
        print_name(out, " ", (*s)->type);
        print_name(out, *(*s)->name ? " " : "", (*s)->name);
        fprintf(out, ", %zu bytes, default bits 0x%" PRIx64 "\n", (*s)->size, (*s)->default_bits);
    }
    for (size_t i = 0; i < r->kernel_count; i++)
        print_kernel(out, r->kernels[i], r->is_shader);
}
