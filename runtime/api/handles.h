// What the public header's opaque handles hold.
#ifndef CLCSPV_HANDLES_H
#define CLCSPV_HANDLES_H

#include "link/library.h"

struct clcspv_library {
    struct context memory;
    struct library library;
};

struct clcspv_options {
    struct link_options link;
};

static inline clcspv_result report(clcspv_log *log, clcspv_result result, const char *message)
{
    log_add(log, "%s", message);
    return result;
}

#endif
