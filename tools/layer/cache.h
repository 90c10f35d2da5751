// Compiles through a cache on disk.
#ifndef CLCSPV_CACHE_H
#define CLCSPV_CACHE_H

#include "toolchain/compile.h"

#include <sha2.h>

// Like compile_source. `unkeyed` is an option of the job that names a temporary folder, or NULL.
bool compile_cached(const struct compile_job *job, const char *unkeyed, struct bytes *module, clcspv_log *log);

// Adds an item so that it cannot run into the next.
void hash_item(SHA2_CTX *hash, const void *data, size_t size);
// Adds what tells one build of Clang and the translator from another.
void hash_tools(SHA2_CTX *hash);

#endif
