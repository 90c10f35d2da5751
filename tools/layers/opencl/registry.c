#include "layers/opencl/registry.h"

#include <search.h>
#include <stdint.h>

static int compare_entries(const void *a, const void *b)
{
    uintptr_t left = (uintptr_t)((const struct registered *)a)->handle;
    uintptr_t right = (uintptr_t)((const struct registered *)b)->handle;
    return (left > right) - (left < right);
}

bool add_entry(struct registry *registry, struct registered *entry, const void *handle)
{
    *entry = (struct registered){handle, 1};
    pthread_mutex_lock(&registry->lock);
    struct registered **node = tsearch(entry, &registry->root, compare_entries);
    bool is_added = node && *node == entry;
    pthread_mutex_unlock(&registry->lock);
    return is_added;
}

// Returns the entry; if `change` is negative, only once it has been removed.
static void *count_references(struct registry *registry, const void *handle, int change)
{
    pthread_mutex_lock(&registry->lock);
    struct registered **node = tfind(&(struct registered){.handle = handle}, &registry->root, compare_entries);
    struct registered *entry = node ? *node : NULL;
    bool is_last = entry && !(entry->references += (size_t)change);
    if (is_last)
        tdelete(entry, &registry->root, compare_entries);
    pthread_mutex_unlock(&registry->lock);
    return change >= 0 || is_last ? entry : NULL;
}

void *find_entry(struct registry *registry, const void *handle)
{
    return count_references(registry, handle, 0);
}

void retain_entry(struct registry *registry, const void *handle)
{
    count_references(registry, handle, 1);
}

void *release_entry(struct registry *registry, const void *handle)
{
    return count_references(registry, handle, -1);
}
