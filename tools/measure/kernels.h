// The kernels that call one form each. A kernel takes one global array per argument, then one per result, and a
// work-item handles the element at its first global id. A second result passes through the form's address space.
#ifndef SUITE_KERNELS_H
#define SUITE_KERNELS_H

#include "base/context.h"
#include "measure/builtins.h"

// The largest work-group that a form with a local pointer allows.
enum { GROUP_SIZE = 64 };

// The caller frees the result's items.
struct words write_spirv_kernels(const struct form *forms, size_t count, unsigned address_bits);

// The same as compute shaders, with a binding for each array. They must be linked, or given to with_own_builtins().
struct words write_shader_kernels(const struct form *forms, size_t count);
// Frees the shaders, and gives them with GLSL.std.450's instructions. Every form must have one.
struct words with_own_builtins(struct words shaders);
bool glsl_has(const struct form *form);

// With `looping`, a kernel takes a last argument `uint repeats` and calls the builtin that often, on arguments that
// differ in their last bits. The caller frees the result.
char *write_source_kernels(const struct form *forms, size_t count, bool looping);

#endif
