// The linker's one entry point.
#ifndef CLCSPV_LINK_H
#define CLCSPV_LINK_H

#include "link/library.h"

// Returns `module` with the builtins that it uses, in the context's memory. Notes go to the context's log.
struct words link_module(struct context *c, const struct library *library, const struct link_options *options,
                         const struct module *module);

#endif
