// Compiles OpenCL C to SPIR-V as the device's own compiler would see it: with its extensions, features and versions.
#ifndef CLCSPV_FRONT_END_H
#define CLCSPV_FRONT_END_H

#include "layers/opencl/building/options.h"
#include "toolchain/compile.h"

// Sets the build's module. `headers` is a folder to search first, or NULL.
bool compile_for_device(struct bytes source, const struct build_options *options, const char *headers,
                        struct build *build);
// Whether a program sees the macro of this extension or feature, if the device has it.
bool is_announced(const char *name);

// hints.c: after compile_for_device() with the same arguments, notes in the module which vec_type_hint is unsigned.
bool keep_hint_signs(struct bytes source, const struct build_options *options, const char *headers,
                     struct build *build);

// compiling.c: compile_source() through the cache. `unkeyed` is an option of the job that names a temporary folder, and
// so is left out of the key; or NULL.
bool compile_cached(const struct compile_job *job, const char *unkeyed, struct bytes *module, clcspv_log *log);

#endif
