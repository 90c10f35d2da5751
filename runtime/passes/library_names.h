#ifndef CLCSPV_LIBRARY_NAMES_H
#define CLCSPV_LIBRARY_NAMES_H

#include "spirv/module.h"

// Whether the module defines a function under a name of the C library's, and so needs the pass hide_library_names.
bool has_library_names(struct context *c, const struct module *m);

#endif
