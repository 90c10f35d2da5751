// The vector types of SPV_EXT_long_vector, which have more than four lanes or take their number from a constant. Few of
// them have a shape.
#ifndef CLCSPV_LONG_VECTORS_H
#define CLCSPV_LONG_VECTORS_H

#include "spirv/editor.h"

// Whether a shader has such a type.
bool has_long_vectors(const struct module *m);

struct long_vector {
    uint32_t element; // zero for any other type
    uint32_t lanes;   // zero if a specialisation constant gives their number, or no instruction could list them all
};

struct long_vector long_vector_of(const struct editor *e, uint32_t type);

#endif
