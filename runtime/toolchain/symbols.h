// The symbols of the modules that are to be joined.
#ifndef CLCSPV_SYMBOLS_H
#define CLCSPV_SYMBOLS_H

#include "spirv/module.h"

struct piece {
    const char *name;
    struct module module;
};

// Logs each duplicate symbol and, unless `library`, each unresolved one; fails if there is any.
void check_symbols(struct context *c, const struct piece *pieces, size_t count, bool library);
// The text with each mangled name in it written as in OpenCL C.
const char *demangle_text(struct context *c, const char *text);

#endif
