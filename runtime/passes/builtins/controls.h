// The float controls that a module declares for its kernels and functions.
#ifndef CLCSPV_CONTROLS_H
#define CLCSPV_CONTROLS_H

#include "passes/builtins/request.h"

// A set of controls has these bits, and as 16, 32 and 64 the widths that do not round to nearest or must flush.
enum { KEEPS_SPECIAL_VALUES = 1, KEEPS_SUBNORMALS = 2 };

// Fills `l->controls`: a function has those of each that may call it.
void find_controls(struct linker *l);
// Whether the library's code for a request would go wrong under the controls, or ignore them.
bool breaks_controls(const struct linker *l, const struct request *r, uint32_t controls);
// Takes from a division or a root the leave to use a reciprocal, whose error is beyond even the relaxed limits.
void forbid_reciprocal(struct linker *l, const uint32_t *inst);

#endif
