// The GPUs that LLVM reaches, and how SPIR's IR becomes theirs.
#ifndef CLCSPV_MACHINES_H
#define CLCSPV_MACHINES_H

#include "base/files.h"
#include "base/log.h"

enum { SPIR_GENERIC = 4, SPIR_SPACES };

struct machine {
    const char *name;   // for messages
    const char *prefix; // of its GPUs' names
    const char *triple; // or NULL for none
    const char *kernel_convention;
    unsigned spaces[SPIR_SPACES]; // for private, global, constant, local and generic pointers
    unsigned stack_space;
    bool local_offsets;           // a kernel's local pointer is passed as an offset into the launch's shared memory
    bool structures;              // a kernel can take one by value
    const unsigned char *bitcode; // defines what translated code calls
    size_t bitcode_size;
};

// NULL if no machine's GPUs are named so.
const struct machine *find_machine(const char *arch);

// `text` is LLVM IR. For a GPU it has opaque pointers and named values.

// unmapped.c. Logs all that the machine lacks.
bool maps_everything(const struct machine *machine, const char *text, clcspv_log *log);
// retarget.c. It uses up `text`, and fails only for want of memory.
bool retarget(const struct machine *machine, char *text, struct bytes *output);

#endif
