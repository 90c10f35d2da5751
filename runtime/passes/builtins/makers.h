// The instructions that need more than one call of the library. Each of these makes the function for a request, or
// returns zero, having added nothing, if the types are not those that the specification gives.
#ifndef CLCSPV_MAKERS_H
#define CLCSPV_MAKERS_H

#include "passes/builtins/request.h"

// memory.c. literals[0] is the lane count of a load or the rounding mode of a store.
uint32_t lower_load(struct linker *l, const struct request *r);
uint32_t lower_store(struct linker *l, const struct request *r);
uint32_t lower_prefetch(struct linker *l, const struct request *r);
uint32_t lower_async_copy(struct linker *l, const struct request *r);
// Whether the module has a copy that the linker cannot make, or passes events to or from an import.
bool has_foreign_events(const struct linker *l);

// vectors.c
uint32_t lower_shuffle(struct linker *l, const struct request *r);
uint32_t lower_any_or_all(struct linker *l, const struct request *r);
uint32_t lower_bit_count(struct linker *l, const struct request *r);
uint32_t lower_integer_dot(struct linker *l, const struct request *r);

// convert.c. literals[0] is as `rounding` in struct modifiers, and literals[1] says whether to saturate.
uint32_t lower_conversion(struct linker *l, const struct request *r);
// Whether a conversion is plain arithmetic, which the library itself relies on.
bool is_plain_conversion(const struct linker *l, const struct request *r);

// collective.c. literals[0] is the group operation, and literals[1] the size of the scratch.
uint32_t lower_collective(struct linker *l, const struct request *r);
// The largest work-group that can run one of the user's functions.
uint32_t largest_group(struct linker *l, uint32_t function);

// atomic.c. literals[0] is the scope and literals[1] the memory semantics.
uint32_t lower_atomic(struct linker *l, const struct request *r);

#endif
