// Finds what the layer keeps for one of the driver's handles. Any thread may use a registry.
#ifndef CLCSPV_REGISTRY_H
#define CLCSPV_REGISTRY_H

#include <pthread.h>
#include <stdbool.h>

struct registry {
    pthread_mutex_t lock;
    void *root;
};

#define EMPTY_REGISTRY                                                                                                 \
    {                                                                                                                  \
        PTHREAD_MUTEX_INITIALIZER, NULL                                                                                \
    }

// The first member of whatever is registered.
struct registered {
    const void *handle;
    size_t references;
};

// Gives the entry one reference. False if the handle has an entry already, or memory ran out.
bool add_entry(struct registry *registry, struct registered *entry, const void *handle);
// NULL for a handle that has no entry.
void *find_entry(struct registry *registry, const void *handle);
void retain_entry(struct registry *registry, const void *handle);
// If the last reference goes, removes the entry and returns it, for the caller to free. Call this before the driver's
// own release, after which the driver may give the handle's address to another object.
void *release_entry(struct registry *registry, const void *handle);

#endif
