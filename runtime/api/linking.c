// Linking a module.
#include "api/library.h"
#include "passes/order.h"

struct link_job {
    const void *data;
    size_t size;
    struct link_inputs inputs;
    uint32_t **linked;
    size_t *linked_size;
};

static void run_link(struct context *c, void *argument)
{
    struct link_job *job = argument;
    struct module m;
    module_read(c, &m, job->data, job->size, CLCSPV_BAD_MODULE);
    export_words(c, link_module(c, &job->inputs, &m), job->linked, job->linked_size);
}

clcspv_result clcspv_module_pointer_bits(const void *module, size_t size, unsigned *pointer_bits, clcspv_log *log)
{
    if (!pointer_bits || (!module && size))
        return log_result(log, CLCSPV_BAD_ARGUMENT, "clcspv_module_pointer_bits: an argument is NULL");
    return read_pointer_bits(module, size, pointer_bits, log);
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
        return log_result(log, CLCSPV_BAD_ARGUMENT, "clcspv_link: an argument is NULL");
    struct link_job job = {module,
                           size,
                           {&library->library, .options = options ? options : &defaults},
                           linked,
                           .linked_size = linked_size};
    return run_job(log, run_link, &job);
}
