// Sorts the words of a string of build options by who needs them.
#ifndef CLCSPV_LAYER_OPTIONS_H
#define CLCSPV_LAYER_OPTIONS_H

#include "env/build_options.h"
#include "layers/opencl/building/build.h"

#define UNOPTIMISED_OPTION "-cl-opt-disable"

struct build_options {
    char *words, *end;     // all the words, each with its zero byte
    const char **compiler; // the words for our Clang
    size_t compiler_count;
    char *vendor;             // the words that only the driver can know
    char *exact;              // the text without the options that loosen math, which have chosen the builtins instead
    char *for_linker;         // the same without -enable-link-options
    unsigned flags, language; // as in struct build
    bool create_library;
    bool is_fast;          // -cl-fast-relaxed-math, which also defines a macro
    bool is_beyond_linker; // a link has an option that the specification does not give it, but that a driver may take
    // No driver gets such options: PoCL 7.1 crashes on a lone -I, and Mesa 22.3 on @FILE (check_logs in
    // tests/layer/scenarios.c).
    bool is_malformed;
};

// Returns CL_INVALID_BUILD_OPTIONS, with the reason in the log, if the SPIR-V road cannot take the options. They are
// read to the end even then, and must be released.
cl_int read_build_options(const char *text, bool linking, struct build_options *options, clcspv_log *log);
void release_build_options(struct build_options *options);
// Has the driver compile or link an empty kernel with the options.
bool driver_takes_options(cl_context context, cl_device_id device, const char *text, bool linking);

#endif
