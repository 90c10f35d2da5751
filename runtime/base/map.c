#include "base/map.h"

#include <string.h>

struct key_slot {
    const void *key;
    uint32_t size, hash, value;
};

// Keeps a table at most half full.
static uint32_t capacity_for(struct context *c, size_t count)
{
    if (count > UINT32_MAX / 8)
        fail_for_memory(c);
    uint32_t capacity = 32;
    while (capacity < 2 * count)
        capacity *= 2;
    return capacity;
}

// Where the system loads this code differs from run to run, so a module cannot choose keys that collide. No output
// depends on the order of a table.
static uint64_t secret(void)
{
    return (uintptr_t)secret * UINT64_C(0x9e3779b97f4a7c15);
}

static uint32_t first_slot(uint32_t hash, uint32_t capacity)
{
    uint64_t mixed = (hash ^ secret()) * UINT64_C(0x9e3779b97f4a7c15);
    mixed = (mixed ^ mixed >> 32) * UINT64_C(0x9e3779b97f4a7c15);
    return (uint32_t)((mixed >> 32) * capacity >> 32);
}

static inline struct id_slot *find_id(const struct id_map *map, uint32_t key)
{
    uint32_t i = first_slot(key, map->capacity);
    while (map->slots[i].key && map->slots[i].key != key)
        i = (i + 1) & (map->capacity - 1);
    return &map->slots[i];
}

void id_map_reserve(struct context *c, struct id_map *map, size_t count)
{
    if (map->slots && count <= map->capacity / 2)
        return;
    struct id_map larger = {.count = map->count, .capacity = capacity_for(c, count)};
    larger.slots = allocate(c, larger.capacity, sizeof *larger.slots);
    for (uint32_t i = 0; map->slots && i < map->capacity; i++)
        if (map->slots[i].key)
            *find_id(&larger, map->slots[i].key) = map->slots[i];
    *map = larger;
}

void id_map_set(struct context *c, struct id_map *map, uint32_t key, uint32_t value)
{
    if (!key)
        return;
    if (map->count >= map->capacity / 2)
        id_map_reserve(c, map, (size_t)map->count + 1);
    struct id_slot *slot = find_id(map, key);
    map->count += !slot->key;
    *slot = (struct id_slot){key, value};
}

uint32_t id_map_get(const struct id_map *map, uint32_t key)
{
    return map->count ? find_id(map, key)->value : 0;
}

// FNV-1a, from a secret start.
static uint32_t hash_bytes(const unsigned char *bytes, size_t size)
{
    uint64_t hash = secret();
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ bytes[i]) * UINT64_C(0x100000001b3);
    return (uint32_t)(hash ^ hash >> 32);
}

static struct key_slot *find_key(const struct key_map *map, const void *key, size_t size, uint32_t hash)
{
    for (uint32_t i = first_slot(hash, map->capacity);; i = (i + 1) & (map->capacity - 1)) {
        struct key_slot *slot = &map->slots[i];
        if (!slot->key || (slot->hash == hash && slot->size == size && memcmp(slot->key, key, size) == 0))
            return slot;
    }
}

void key_map_set(struct context *c, struct key_map *map, const void *key, size_t size, uint32_t value)
{
    if (map->count >= map->capacity / 2) {
        struct key_map larger = {.count = map->count, .capacity = capacity_for(c, 2 * (size_t)map->count)};
        larger.slots = allocate(c, larger.capacity, sizeof *larger.slots);
        for (uint32_t i = 0; i < map->capacity; i++) {
            const struct key_slot *old = &map->slots[i];
            if (old->key)
                *find_key(&larger, old->key, old->size, old->hash) = *old;
        }
        *map = larger;
    }
    uint32_t hash = hash_bytes(key, size);
    struct key_slot *slot = find_key(map, key, size, hash);
    if (!slot->key) {
        *slot = (struct key_slot){memcpy(allocate(c, size, 1), key, size), (uint32_t)size, hash, 0};
        map->count++;
    }
    slot->value = value;
}

uint32_t key_map_get(const struct key_map *map, const void *key, size_t size)
{
    return map->count ? find_key(map, key, size, hash_bytes(key, size))->value : 0;
}
