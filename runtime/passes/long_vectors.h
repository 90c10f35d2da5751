#ifndef CLCSPV_LONG_VECTORS_H
#define CLCSPV_LONG_VECTORS_H

#include "spirv/module.h"

// Whether the shader has a type that needs the pass split_long_vectors.
bool has_long_vectors(const struct module *m);

#endif
