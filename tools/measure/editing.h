// The tools' way to the runtime's reader and editor. A failure ends the tool.
#ifndef SUITE_EDITING_H
#define SUITE_EDITING_H

#include "measure/util.h"
#include "spirv/code.h"

// Reads a module for `look`, whose memory lasts only for the call.
void inspect_module(struct words module, void (*look)(struct context *, const struct module *, void *), void *argument);

// Frees the module and gives it as `edit` leaves it. The caller frees the result's items.
struct words edit_module(struct words module, void (*edit)(struct editor *, const void *), const void *argument);

// The same for a new module of SPIR-V 1.0, which at first only imports OpenCL.std.
enum { FOR_SHADERS = 0 }; // in the place of the width of addresses
struct words new_module(unsigned address_bits, void (*edit)(struct editor *, const void *), const void *argument);

// Puts the code in the place of one instruction.
void replace_with_code(const uint32_t *inst, const struct code *code);

#endif
