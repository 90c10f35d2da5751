// Turns an instruction into a call of a function that has exactly its types.
#ifndef CLCSPV_LOWER_H
#define CLCSPV_LOWER_H

#include "passes/builtins/request.h"

// lower.c

void linker_open(struct linker *l, struct editor *e, const struct library *library, const struct link_options *options);
bool is_native(const struct linker *l, uint32_t builtin, struct shape type);
// Whether the driver keeps the instruction: by the native list, or with a note because the library cannot stand in.
bool is_left(struct linker *l, const struct request *r, struct modifiers modifiers);
// `inst` is an OpExtInst of OpenCL.std or any core instruction, in the output's ids.
struct call lower_instruction(struct linker *l, const uint32_t *inst, struct modifiers modifiers);
// Adds what a shader has for an instruction of OpenCL.std that stays.
uint32_t emit_as_glsl(struct linker *l, struct code *f, const uint32_t *inst);
// Adds the instruction or the call that stands for it. A zero result id is replaced by a new one, which is returned.
uint32_t emit_lowered(struct linker *l, struct code *f, const uint32_t *inst, struct modifiers modifiers);

// formulas.c

// The function for an instruction of GLSL.std.450 whose form is GLSL_FORMULA, or zero if the types are not GLSL's.
uint32_t make_formula(struct linker *l, uint32_t number, uint32_t type, const uint32_t *types, uint32_t count);

// shader.c

// Replaces an instruction of GLSL.std.450, unless the driver is to keep it.
void lower_glsl_instruction(struct linker *l, const uint32_t *inst, struct modifiers modifiers);
// Whether a core instruction of a shader is mathematics. The others stay, whatever the target does in a kernel.
bool is_shader_math(const struct linker *l, const uint32_t *inst);
// Our own tools write OpenCL.std into shaders, for what GLSL lacks. These take out what the link has left of it.
void rewrite_as_glsl(struct linker *l, const uint32_t *inst);
void drop_opencl_sets(struct editor *e);

// mangled.c: builtins that arrive as imported functions.

void define_imported_builtins(struct linker *l);

// prune.c: capabilities that lowering has left unused.

void drop_unused_capabilities(struct editor *e);

#endif
