#include "common/digest.h"

#include <inttypes.h>
#include <stdio.h>

// A layer lives in other people's processes, so it loads as few libraries as it can.
#define XXH_INLINE_ALL
#include <xxhash.h>

struct digest digest_of(const void *data, size_t size)
{
    XXH128_hash_t hash = XXH3_128bits(data ? data : "", data ? size : 0);
    struct digest digest;
    snprintf(digest.text, sizeof digest.text, "%016" PRIx64 "%016" PRIx64, hash.high64, hash.low64);
    return digest;
}

void extend_digest(struct digest *digest, const void *data, size_t size)
{
    const struct digest both[] = {*digest, digest_of(data, size)};
    *digest = digest_of(both, sizeof both);
}
