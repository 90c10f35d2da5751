// Turns an instruction into a call of a function that has exactly its types.
#ifndef CLCSPV_LOWER_H
#define CLCSPV_LOWER_H

#include "passes/builtins/request.h"

// lower.c

void linker_open(struct linker *l, struct editor *e, const struct library *library, const struct link_options *options);
bool is_native(const struct linker *l, uint32_t builtin, struct shape type);
// Whether the instruction gets its correctly rounded form, whatever the native list and the math options say.
bool must_round(const struct linker *l, const struct request *r);
// `inst` is an OpExtInst of OpenCL.std or any core instruction, in the output's ids.
struct call lower_instruction(struct linker *l, const uint32_t *inst, struct modifiers modifiers);
// Adds the instruction or the call that stands for it. A zero result id is replaced by a new one, which is returned.
uint32_t emit_lowered(struct linker *l, struct code *f, const uint32_t *inst, struct modifiers modifiers);

// mangled.c: builtins that arrive as imported functions.

void define_imported_builtins(struct linker *l);

// prune.c: capabilities that lowering has left unused.

void drop_unused_capabilities(struct editor *e);

#endif
