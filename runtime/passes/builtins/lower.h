// Turns an instruction into a call of a function that has exactly its types.
#ifndef CLCSPV_LOWER_H
#define CLCSPV_LOWER_H

#include "passes/builtins/request.h"

// lower.c

void linker_open(struct linker *l, struct editor *e, const struct library *library, const struct link_options *options);
// Whether the driver keeps the instruction by the native list. The second also counts what the library cannot stand in
// for, with a note.
bool stays(const struct linker *l, const struct request *r, struct modifiers modifiers);
bool is_left(struct linker *l, const struct request *r, struct modifiers modifiers);
// Zero if the library has no overload for the request.
uint32_t make_function(struct linker *l, const struct request *r);
// `inst` is an OpExtInst of OpenCL.std or any core instruction, in the output's ids.
struct call lower_instruction(struct linker *l, const uint32_t *inst, struct modifiers modifiers);
// Adds what a shader has for an instruction of OpenCL.std that stays.
uint32_t emit_as_glsl(struct linker *l, struct code *f, const uint32_t *inst);
// Adds the instruction or the call that stands for it. A zero result id is replaced by a new one, which is returned.
uint32_t emit_lowered(struct linker *l, struct code *f, const uint32_t *inst, struct modifiers modifiers);

// flushing.c

enum flush_outcome { FLUSH_IS_MOOT, FLUSHED_BY_DEVICE, FLUSHED_BY_CODE };

// For an instruction as lower_instruction() takes it. Only the last outcome adds code, which gives its result.
enum flush_outcome emit_flushed(struct linker *l, struct code *f, const uint32_t *inst, struct modifiers modifiers);

// expressions.c

// Replaces the instructions of `f` that must keep subnormals, where the device's own are right but for those.
void test_expressions(struct linker *l, const struct function *f);

// sines.c

void pair_sines(struct linker *l, const struct function *f);

// shader_conversions.c

bool is_shader_conversion(const struct linker *l, const uint32_t *inst);
void lower_shader_conversion(struct linker *l, const uint32_t *inst, struct modifiers modifiers);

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
