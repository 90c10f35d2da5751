// A digest of the code that test kernels call.
#ifndef SUITE_CODE_DIGEST_H
#define SUITE_CODE_DIGEST_H

#include "spirv/module.h"

// Covers each kernel's call, every function, constant and type that it reaches, their decorations, and the kernel's
// execution modes. Leaves out names, ids, the order of declarations, hints on inlining, and how a kernel finds its
// operands. The module is one of write_spirv_kernels, linked or not.
uint64_t code_digest(struct context *c, const struct module *m);

#endif
