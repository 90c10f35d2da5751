// Whole files in memory.
#ifndef CLCSPV_FILES_H
#define CLCSPV_FILES_H

#include "clcspv.h"

#include <stdbool.h>
#include <stdio.h>

// `data` is the holder's to free. A zero byte follows it, so that text is a string.
struct bytes {
    char *data;
    size_t size;
};

// These return false with errno set, and then leave `bytes` empty. More than `limit` bytes give EFBIG.
bool read_stream(FILE *stream, size_t limit, struct bytes *bytes);
bool read_file_up_to(const char *path, size_t limit, struct bytes *bytes);

static inline bool read_file(const char *path, struct bytes *bytes)
{
    return read_file_up_to(path, CLCSPV_MAX_MODULE_SIZE, bytes);
}

// Whether the process may write a file so large; if not, errno is set. To try would raise a signal that kills it.
bool may_write(size_t size);

#endif
