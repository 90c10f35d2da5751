// The layers' cache on disk.
#ifndef CLCSPV_CACHE_H
#define CLCSPV_CACHE_H

#include "base/files.h"
#include "base/log.h"

#include <sha2.h>

enum { KEY_SIZE = SHA256_DIGEST_STRING_LENGTH };

// An entry is data and the messages that go with it, under a key that is a SHA-256 in hexadecimal. The caller frees
// what is loaded. Without a folder for the cache, nothing is found and nothing is stored.
bool has_cache(void);
bool cache_load(const char *key, struct bytes *data, clcspv_log *log);
void cache_store(const char *key, struct bytes data, struct bytes messages);

// Adds an item so that it cannot run into the next.
void hash_item(SHA2_CTX *hash, const void *data, size_t size);
// Adds what tells one build of Clang, the translator and this layer from another.
void hash_tools(SHA2_CTX *hash);

#endif
