// A shadow is a value that travels beside an image and holds the answer to one kind of query: a parameter beside a
// parameter, a variable beside a variable, a phi beside a phi.
#ifndef CLCSPV_SHADOWS_H
#define CLCSPV_SHADOWS_H

#include "spirv/editor.h"
#include "spirv/names.h"

struct shadows {
    struct editor *e;
    struct id_map ids[QUERY_LIMIT]; // image or variable -> its shadow
};

// What an instruction asks of an image, or CLCSPV_IMPLICIT_NONE.
uint32_t query_of(const uint32_t *inst);
uint32_t shadow_type(struct editor *e, uint32_t query);

// Gives a shadow to each queried image, and to all that it may come from.
void find_shadows(struct shadows *s);

static inline uint32_t shadow_of(const struct shadows *s, uint32_t query, uint32_t id)
{
    return id_map_get(&s->ids[query], id);
}

#endif
