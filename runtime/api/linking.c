// Opening a library from memory, and linking.
#include "api/handles.h"
#include "link/link.h"

#include <stdlib.h>

struct open_job {
    struct library *library;
    const void *data;
    size_t size;
};

static void run_open(struct context *c, void *argument)
{
    const struct open_job *job = argument;
    library_read(c, job->library, job->data, job->size);
}

clcspv_result clcspv_library_open_memory(const void *data, size_t size, clcspv_library **library, clcspv_log *log)
{
    if (library)
        *library = NULL;
    if (!library || (!data && size))
        return report(log, CLCSPV_BAD_ARGUMENT, "clcspv_library_open_memory: an argument is NULL");
    clcspv_library *opened = calloc(1, sizeof *opened);
    if (!opened)
        return report(log, CLCSPV_OUT_OF_MEMORY, "out of memory");
    opened->memory.log = log;
    clcspv_result result = context_run(&opened->memory, run_open, &(struct open_job){&opened->library, data, size});
    opened->memory.log = NULL;
    if (result == CLCSPV_OK)
        *library = opened;
    else
        clcspv_library_destroy(opened);
    return result;
}

const char *clcspv_library_property(const clcspv_library *library, const char *key)
{
    return library && key ? library_property(&library->library, key) : NULL;
}

void clcspv_library_destroy(clcspv_library *library)
{
    if (library)
        context_release(&library->memory);
    free(library);
}

struct link_job {
    const void *data;
    size_t size;
    const struct library *library;
    const struct link_options *options;
    struct module module;
    struct words linked;
};

static void run_read(struct context *c, void *argument)
{
    struct link_job *job = argument;
    module_read(c, &job->module, job->data, job->size, CLCSPV_BAD_MODULE);
}

static void run_link(struct context *c, void *argument)
{
    struct link_job *job = argument;
    run_read(c, job);
    job->linked = link_module(c, job->library, job->options, &job->module);
}

clcspv_result clcspv_module_pointer_bits(const void *module, size_t size, unsigned *pointer_bits, clcspv_log *log)
{
    if (!pointer_bits || (!module && size))
        return report(log, CLCSPV_BAD_ARGUMENT, "clcspv_module_pointer_bits: an argument is NULL");
    struct context c = {.log = log};
    struct link_job job = {.data = module, .size = size};
    clcspv_result result = context_run(&c, run_read, &job);
    *pointer_bits = job.module.pointer_bits;
    context_release(&c);
    return result;
}

clcspv_result clcspv_link(const clcspv_library *library, const clcspv_options *options, const void *module, size_t size,
                          uint32_t **linked, size_t *linked_size, clcspv_log *log)
{
    static const struct link_options defaults;
    if (linked)
        *linked = NULL;
    if (linked_size)
        *linked_size = 0;
    if (!library || !linked || !linked_size || (!module && size))
        return report(log, CLCSPV_BAD_ARGUMENT, "clcspv_link: an argument is NULL");
    struct context c = {.log = log};
    struct link_job job = {module, size, &library->library, .options = options ? &options->link : &defaults};
    clcspv_result result = context_run(&c, run_link, &job);
    if (result == CLCSPV_OK) {
        size_t bytes = job.linked.count * sizeof **linked;
        *linked = malloc(bytes);
        if (*linked) {
            memcpy(*linked, job.linked.items, bytes);
            *linked_size = bytes;
        } else {
            result = report(log, CLCSPV_OUT_OF_MEMORY, "out of memory");
        }
    }
    context_release(&c);
    return result;
}
