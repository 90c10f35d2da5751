// The list of instances and devices.
#include "layers/vulkan/layer.h"

#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct record *records;

void add_record(struct record *record, const void *handle)
{
    pthread_mutex_lock(&lock);
    *record = (struct record){*(void *const *)handle, records};
    records = record;
    pthread_mutex_unlock(&lock);
}

static void *look_up(const void *handle, bool removes)
{
    if (!handle)
        return NULL;
    pthread_mutex_lock(&lock);
    struct record **link = &records;
    while (*link && (*link)->key != *(void *const *)handle)
        link = &(*link)->next;
    struct record *found = *link;
    if (found && removes)
        *link = found->next;
    pthread_mutex_unlock(&lock);
    return found;
}

void *find_record(const void *handle)
{
    return look_up(handle, false);
}

void *remove_record(const void *handle)
{
    return look_up(handle, true);
}

void *find_in_chain(const void *chain, VkStructureType type)
{
    const VkBaseInStructure *item = chain;
    while (item && item->sType != type)
        item = item->pNext;
    return (void *)item;
}
