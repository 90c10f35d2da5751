// Has spirv-link join modules: those with ids that only its grammar can find, and those whose symbols' types differ.
#ifndef CLCSPV_SPIRV_LINK_H
#define CLCSPV_SPIRV_LINK_H

#include "base/files.h"
#include "toolchain/symbols.h"

// The caller frees both after the job, however it ends.
struct tool_results {
    clcspv_log said;
    struct bytes output;
};

struct words run_spirv_link(struct context *c, const struct piece *pieces, size_t count, bool is_library,
                            struct tool_results *results);

#endif
