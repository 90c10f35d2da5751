// The GPUs that LLVM reaches, and how SPIR's IR becomes theirs.
#ifndef CLCSPV_MACHINES_H
#define CLCSPV_MACHINES_H

#include "base/files.h"
#include "base/log.h"

enum { SPIR_SPACES = 5 };

struct machine {
    const char *name;   // for messages
    const char *prefix; // of its GPUs' names
    const char *triple;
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

// retarget.c. `text` is IR with opaque pointers and named values, and is used up. Logs all that the machine lacks.
bool retarget(const struct machine *machine, char *text, struct bytes *output, clcspv_log *log);

#endif
