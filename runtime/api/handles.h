// What the public header's opaque handles hold.
#ifndef CLCSPV_HANDLES_H
#define CLCSPV_HANDLES_H

#include "device/device.h"
#include "link/library.h"

#include <stdlib.h>

struct clcspv_library {
    struct context memory;
    struct library library;
    void *file; // the words that `library` indexes
};

struct clcspv_options {
    struct link_options link;
    struct builtin_set relaxed_native;
    bool image_arguments;
    bool has_device;
    clcspv_device device;
};

static inline clcspv_result report(clcspv_log *log, clcspv_result result, const char *message)
{
    log_add(log, "%s", message);
    return result;
}

// Opens a library from the contents of its file, which it takes over even if it fails.
clcspv_result open_library(void *file, size_t size, clcspv_library **library, clcspv_log *log);

// Hands a module from a job's memory to the caller.
static inline void export_words(struct context *c, struct words words, uint32_t **data, size_t *size)
{
    size_t bytes = words.count * sizeof **data;
    *data = malloc(bytes);
    if (!*data)
        fail_for_memory(c);
    memcpy(*data, words.items, bytes);
    *size = bytes;
}

#endif
