// Reflection, and the two forms in which `clcspv info` prints it.
#include "fuzz.h"

#include "clcspv/report.h"

#include <stdlib.h>
#include <string.h>

static char *printed(void (*print)(FILE *, const clcspv_reflection *), const clcspv_reflection *reflection)
{
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    EXPECT(stream);
    print(stream, reflection);
    EXPECT(fclose(stream) == 0 && strlen(text) == size && is_plain_text(text));
    return text;
}

// A name that broke out of its string would add to the objects, or leave a string or a bracket open.
static size_t count_objects(const char *json)
{
    size_t objects = 0;
    int depth = 0;
    bool quoted = false;
    for (const char *at = json; *at; at++) {
        quoted ^= *at == '"';
        EXPECT(quoted ? *at != '\n' && (*at != '\\' || at[1] == 'u') : *at != '\\');
        objects += !quoted && *at == '{';
        depth += quoted ? 0 : (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
    }
    EXPECT(!quoted && !depth);
    return objects;
}

static void check_names(clcspv_names list)
{
    EXPECT(!list.names[list.count]);
    for (size_t i = 1; i < list.count; i++)
        EXPECT(strcmp(list.names[i - 1], list.names[i]) < 0);
}

static void check_kernel(const clcspv_kernel *kernel)
{
    EXPECT(!kernel->arguments[kernel->argument_count]);
    for (size_t i = 0; i < kernel->argument_count; i++) {
        const clcspv_argument *a = kernel->arguments[i];
        EXPECT(!a->implicit || (a->image < i && kernel->arguments[a->image]->kind == CLCSPV_ARGUMENT_IMAGE));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    clcspv_reflection *r = NULL;
    if (!worked(clcspv_reflect(data, size, &r, call_log())))
        return 0;
    EXPECT(!r->kernels[r->kernel_count] && !r->samplers[r->sampler_count]);
    EXPECT(!r->spec_constants[r->spec_constant_count]);
    check_names(r->capabilities);
    check_names(r->extensions);
    check_names(r->builtins);
    check_names(r->linked_builtins);
    check_names(r->builtin_variables);
    size_t objects = 1 + r->kernel_count + r->sampler_count + r->spec_constant_count;
    for (size_t i = 0; i < r->kernel_count; i++) {
        check_kernel(r->kernels[i]);
        objects += r->kernels[i]->argument_count;
    }
    char *json = printed(print_json, r);
    EXPECT(count_objects(json) == objects);
    free(json);
    free(printed(print_table, r));
    clcspv_reflection_destroy(r);
    return 0;
}
