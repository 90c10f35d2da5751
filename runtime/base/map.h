// Hash tables whose values are nonzero words; zero means absent. A zeroed struct is an empty table.
#ifndef CLCSPV_MAP_H
#define CLCSPV_MAP_H

#include "base/context.h"

// Keyed by a nonzero word. Its size follows the number of keys, so a huge id bound costs nothing.
struct id_map {
    struct id_slot {
        uint32_t key, value;
    } * slots;
    uint32_t count, capacity;
};

void id_map_reserve(struct context *c, struct id_map *map, size_t count);
void id_map_set(struct context *c, struct id_map *map, uint32_t key, uint32_t value);
uint32_t id_map_get(const struct id_map *map, uint32_t key);

// Keyed by a run of bytes, which it copies.
struct key_map {
    struct key_slot *slots;
    uint32_t count, capacity;
};

void key_map_set(struct context *c, struct key_map *map, const void *key, size_t size, uint32_t value);
uint32_t key_map_get(const struct key_map *map, const void *key, size_t size);

#endif
