// Opening a target's library.
#include "api/library.h"

#include "env/targets.h"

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

// Takes over the contents of the library's file, even if it fails.
static clcspv_result open_library(void *file, size_t size, clcspv_library **library, clcspv_log *log)
{
    clcspv_library *opened = file ? calloc(1, sizeof *opened) : NULL;
    if (!opened) {
        free(file);
        return log_result(log, CLCSPV_OUT_OF_MEMORY, "out of memory");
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
        return log_result(log, CLCSPV_BAD_ARGUMENT, "clcspv_library_open_memory: an argument is NULL");
    // The reader refuses what is too large before it looks at it.
    size_t copied = size <= CLCSPV_MAX_MODULE_SIZE ? size : 0;
    void *copy = malloc(copied + 1);
    if (copy && copied)
        memcpy(copy, data, copied);
    return open_library(copy, size, library, log);
}

clcspv_result clcspv_library_open(const char *target, unsigned pointer_bits, clcspv_library **library, clcspv_log *log)
{
    if (library)
        *library = NULL;
    if (!target || !library)
        return log_result(log, CLCSPV_BAD_ARGUMENT, "clcspv_library_open: an argument is NULL");
    if (pointer_bits != 32 && pointer_bits != 64)
        return log_result(log, CLCSPV_BAD_ARGUMENT, "clcspv_library_open: pointers have 32 or 64 bits");
    struct bytes file;
    char path[PATH_MAX];
    clcspv_result result = read_library_file(target, pointer_bits, &file, path, log);
    if (result != CLCSPV_OK)
        return result;
    result = open_library(file.data, file.size, library, log);
    if (result == CLCSPV_OK || result == CLCSPV_OUT_OF_MEMORY)
        return result;
    log_add(log, "%s is damaged, or is no builtin library: install or build it again", path);
    return CLCSPV_BAD_LIBRARY;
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

clcspv_result clcspv_list_targets(char **names, clcspv_log *log)
{
    if (!names)
        return log_result(log, CLCSPV_BAD_ARGUMENT, "clcspv_list_targets: an argument is NULL");
    return list_targets(names, log);
}
