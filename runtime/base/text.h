// A string that grows in a job's memory.
#ifndef CLCSPV_TEXT_H
#define CLCSPV_TEXT_H

#include "base/context.h"
#include "base/files.h"

// The caller sets `c`, and leaves the rest zero.
struct text {
    struct context *c;
    char *data; // NULL until something is added
    uint32_t length, capacity;
};

PRINTF_LIKE(2, 3) void add_text(struct text *text, const char *format, ...);

// A copy outside the job's memory.
struct bytes export_text(const struct text *text);

#endif
