// Describing a module.
#include "passes/reflection/reflect.h"

#include <stdlib.h>

// The public part comes first, so that its address is the whole's.
struct reflection {
    clcspv_reflection public;
    struct context memory;
    const void *data;
    size_t size;
};

static void run_reflect(struct context *c, void *argument)
{
    struct reflection *whole = argument;
    struct module m;
    module_read(c, &m, whole->data, whole->size, CLCSPV_BAD_MODULE);
    whole->public = reflect_module(c, &m);
}

clcspv_result clcspv_reflect(const void *module, size_t size, clcspv_reflection **reflection, clcspv_log *log)
{
    if (reflection)
        *reflection = NULL;
    if (!reflection || (!module && size))
        return log_result(log, CLCSPV_BAD_ARGUMENT, "clcspv_reflect: an argument is NULL");
    struct reflection *whole = calloc(1, sizeof *whole);
    if (!whole)
        return log_result(log, CLCSPV_OUT_OF_MEMORY, "out of memory");
    whole->memory.log = log;
    whole->data = module;
    whole->size = size;
    clcspv_result result = context_run(&whole->memory, run_reflect, whole);
    if (result == CLCSPV_OK)
        *reflection = &whole->public;
    else
        clcspv_reflection_destroy(&whole->public);
    return result;
}

void clcspv_reflection_destroy(clcspv_reflection *reflection)
{
    struct reflection *whole = (struct reflection *)reflection;
    if (whole)
        context_release(&whole->memory);
    free(whole);
}
