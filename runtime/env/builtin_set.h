// Sets of builtins and their types, such as those that a link leaves to the driver.
#ifndef CLCSPV_BUILTIN_SET_H
#define CLCSPV_BUILTIN_SET_H

#include "base/log.h"
#include "env/builtins.h"
#include "spirv/shape.h"

// CPUs have instructions for these, but LLVM has no portable form of them.
#define HALF_VECTOR_MOVES "vload_halfn vloada_halfn vstore_halfn vstore_halfn_r vstorea_halfn vstorea_halfn_r"

// For each builtin, a bit for each element type.
struct builtin_set {
    uint8_t types[BUILTIN_LIMIT];
};

// The bit of a type's element.
uint8_t builtin_set_type(struct shape type);
bool builtin_set_has(const struct builtin_set *set, uint32_t builtin, struct shape type);

// Adds a list such as "sqrt fma:float,double OpDot" to `set`. If an item is unknown, logs it and returns false.
bool builtin_set_parse(struct builtin_set *set, const char *items, clcspv_log *log);
// The same for a list that a person typed: names may have any letter case, and an error names the nearest one.
bool builtin_set_parse_any_case(struct builtin_set *set, const char *items, clcspv_log *log);

#endif
