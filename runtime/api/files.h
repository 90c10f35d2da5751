// Whole files in memory.
#ifndef CLCSPV_FILES_H
#define CLCSPV_FILES_H

#include <stdbool.h>
#include <stdio.h>

// `data` is the holder's to free. A zero byte follows it, so that text is a string.
struct bytes {
    char *data;
    size_t size;
};

// These return false with errno set, and then leave `bytes` empty.
bool read_stream(FILE *stream, struct bytes *bytes);
bool read_file(const char *path, struct bytes *bytes);

#endif
