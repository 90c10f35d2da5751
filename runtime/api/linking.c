// Opening a library from memory, and linking.
#include "api/handles.h"
#include "images/images.h"
#include "link/link.h"

#include <stdlib.h>

struct open_job {
    clcspv_library *opened;
    size_t size;
};

static void run_open(struct context *c, void *argument)
{
    const struct open_job *job = argument;
    library_read_in_place(c, &job->opened->library, job->opened->file, job->size);
}

clcspv_result open_library(void *file, size_t size, clcspv_library **library, clcspv_log *log)
{
    clcspv_library *opened = file ? calloc(1, sizeof *opened) : NULL;
    if (!opened) {
        free(file);
        return report(log, CLCSPV_OUT_OF_MEMORY, "out of memory");
    }
    opened->file = file;
    opened->memory.log = log;
    clcspv_result result = context_run(&opened->memory, run_open, &(struct open_job){opened, size});
    opened->memory.log = NULL;
    if (result == CLCSPV_OK)
        *library = opened;
    else
        clcspv_library_destroy(opened);
    return result;
}

clcspv_result clcspv_library_open_memory(const void *data, size_t size, clcspv_library **library, clcspv_log *log)
{
    if (library)
        *library = NULL;
    if (!library || (!data && size))
        return report(log, CLCSPV_BAD_ARGUMENT, "clcspv_library_open_memory: an argument is NULL");
    // The reader refuses what is too large before it looks at it.
    size_t copied = size <= CLCSPV_MAX_MODULE_SIZE ? size : 0;
    void *copy = malloc(copied + 1);
    if (copy && copied)
        memcpy(copy, data, copied);
    return open_library(copy, size, library, log);
}

const char *clcspv_library_property(const clcspv_library *library, const char *key)
{
    return library && key ? library_property(&library->library, key) : NULL;
}

void clcspv_library_destroy(clcspv_library *library)
{
    if (!library)
        return;
    context_release(&library->memory);
    free(library->file);
    free(library);
}

struct link_job {
    const void *data;
    size_t size;
    const struct library *library;
    const clcspv_options *options;
    uint32_t **linked;
    size_t *linked_size;
    struct module module;
};

static void run_read(struct context *c, void *argument)
{
    struct link_job *job = argument;
    module_read(c, &job->module, job->data, job->size, CLCSPV_BAD_MODULE);
}

static void read_again(struct context *c, struct link_job *job, struct words words)
{
    module_read(c, &job->module, words.items, words.count * sizeof *words.items, CLCSPV_BAD_MODULE);
}

static void run_link(struct context *c, void *argument)
{
    struct link_job *job = argument;
    const clcspv_options *options = job->options;
    struct link_options link = options->link;
    for (size_t i = 0; link.relaxed_math && i < BUILTIN_LIMIT; i++) {
        link.native.types[i] |= options->relaxed_native.types[i];
        link.software.types[i] &= (uint8_t)~options->relaxed_native.types[i];
    }
    run_read(c, job);
    struct words words = link_module(c, job->library, &link, &job->module);
    if (options->image_arguments) {
        read_again(c, job, words);
        words = add_image_arguments(c, &job->module);
    }
    if (options->has_device) {
        read_again(c, job, words);
        check_device(c, &options->device, &job->module);
    }
    export_words(c, words, job->linked, job->linked_size);
}

clcspv_result clcspv_module_pointer_bits(const void *module, size_t size, unsigned *pointer_bits, clcspv_log *log)
{
    if (!pointer_bits || (!module && size))
        return report(log, CLCSPV_BAD_ARGUMENT, "clcspv_module_pointer_bits: an argument is NULL");
    struct context c = {.log = log};
    struct link_job job = {.data = module, .size = size};
    clcspv_result result = context_run(&c, run_read, &job);
    *pointer_bits = result == CLCSPV_OK ? job.module.pointer_bits : 0;
    context_release(&c);
    return result;
}

clcspv_result clcspv_link(const clcspv_library *library, const clcspv_options *options, const void *module, size_t size,
                          uint32_t **linked, size_t *linked_size, clcspv_log *log)
{
    static const clcspv_options defaults;
    if (linked)
        *linked = NULL;
    if (linked_size)
        *linked_size = 0;
    if (!library || !linked || !linked_size || (!module && size))
        return report(log, CLCSPV_BAD_ARGUMENT, "clcspv_link: an argument is NULL");
    struct context c = {.log = log};
    struct link_job job = {
        module, size, &library->library, options ? options : &defaults, linked, .linked_size = linked_size};
    clcspv_result result = context_run(&c, run_link, &job);
    context_release(&c);
    return result;
}
