// Compiles OpenCL C to SPIR-V, with Clang and the LLVM translator or with Clang's own back end.
//
// The tools are those that built this program. CLCSPV_CLANG and CLCSPV_TRANSLATOR name others; an empty
// CLCSPV_TRANSLATOR, or CLCSPV_CLANG alone, chooses the back end.
#ifndef CLCSPV_COMPILE_H
#define CLCSPV_COMPILE_H

#include "base/files.h"
#include "base/log.h"

struct compile_job {
    const char *path; // of the source, or NULL to compile `text`
    struct bytes text;
    const char *const *options; // OpenCL's build options, a word each
    size_t option_count;
    unsigned pointer_bits;
    unsigned spirv_minor; // the output is SPIR-V 1.N or older
    bool is_strict;       // a * b + c must not become an fma, which strict arithmetic would leave fused
};

// How many words the OpenCL build option that starts with `word` takes: 1, 2, or 0 if it is not one.
int build_option_words(const char *word);

// Sets the link options that a job's build options ask for.
void apply_build_options(const struct compile_job *job, clcspv_options *options);

// The tools' messages go to the log, warnings too.
bool compile_source(const struct compile_job *job, struct bytes *module, clcspv_log *log);

// The source with its headers and macros expanded. The definitions stay, since a pragma may use them later.
bool preprocess_source(const struct compile_job *job, struct bytes *text, clcspv_log *log);

struct compile_tools {
    const char *clang;
    const char *translator; // empty for the back end
};

struct compile_tools find_compile_tools(void);

#endif
