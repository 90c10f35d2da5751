// The parts of the shaders that the tools and the Vulkan layer write for themselves, in SPIR-V 1.0.
#ifndef CLCSPV_COMPUTE_SHADER_H
#define CLCSPV_COMPUTE_SHADER_H

#include "spirv/code.h"

enum { SHADER_GROUP_SIZE = 64 };

// The variable of an input or an output.
uint32_t declare_builtin(struct editor *e, uint32_t storage, uint32_t builtin, uint32_t type);
// The variable of gl_GlobalInvocationID.
uint32_t declare_invocation(struct editor *e);
// A storage buffer of set 0, which is an array of `type`.
uint32_t declare_buffer(struct editor *e, uint32_t binding, uint32_t type, uint32_t stride);
// With the execution mode that `model` needs. `variables` are the inputs and outputs.
void declare_entry(struct editor *e, uint32_t model, uint32_t function, const char *name, const uint32_t *variables,
                   uint32_t count);

uint32_t emit_item(struct code *f, uint32_t invocation);
// A pointer to an element of such a buffer.
uint32_t emit_element(struct code *f, uint32_t buffer, uint32_t type, uint32_t index);

#endif
