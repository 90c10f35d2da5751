// What the steps of joining users' modules share.
#ifndef CLCSPV_JOIN_H
#define CLCSPV_JOIN_H

#include "spirv/module.h"

struct piece {
    const char *name;
    struct module module;
};

// symbols.c

// Logs each duplicate symbol and, unless `library`, each unresolved one; fails if there is any.
void check_symbols(struct context *c, const struct piece *pieces, size_t count, bool library);
// The text with each mangled name in it written as in OpenCL C.
const char *demangle_text(struct context *c, const char *text);

// repair.c. Does what spirv-link leaves undone: makes one of equal imports, puts them first, and completes the entry
// points' interfaces.
struct words repair_joined(struct context *c, struct words joined);

#endif
