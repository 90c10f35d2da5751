// A builtin library, indexed once. Nothing in it changes afterwards, so links on many threads can share it.
#ifndef CLCSPV_LIBRARY_H
#define CLCSPV_LIBRARY_H

#include "env/builtin_set.h"
#include "spirv/code.h"
#include "spirv/names.h"

struct signature {
    struct shape result;
    struct shape parameters[MAX_ARGUMENTS];
    uint32_t count;
};

struct overload {
    const struct function *function;
    struct signature signature;
    uint32_t next; // the index plus one of another overload with this name
};

struct library {
    struct module module;
    LIST(struct overload) overloads;
    struct key_map by_name;        // without prefix or mangling -> an index in `overloads` plus one
    LIST(const char *) properties; // as "KEY=VALUE"
    struct builtin_set native;
    struct builtin_set internal; // stays the driver's in the library's own code, whatever a link asks
    uint32_t any_lane;           // the id of __clc_any_lane, or zero
    bool divides_exactly, roots_exactly, works_in_double;
    bool widens; // vector forms use vector instructions, not a call for each lane
};

// The index lives in the context's memory. `data` may be changed, and must live as long as the library.
void library_read_in_place(struct context *c, struct library *library, uint32_t *data, size_t size);

// NULL if the target has no such property.
const char *library_property(const struct library *library, const char *key);
// Whether that property is "yes".
bool library_assumes(const struct library *library, const char *property);

// The overload of __clc_NAME for a call: one with the same types or else a scalar one to apply to each lane.
// `lanes` is 1 for the first kind and the number of lanes for the second. NULL if there is neither.
const struct overload *library_find(const struct library *library, const char *name, const struct signature *call,
                                    uint32_t *lanes);

struct shape library_shape(const struct library *library, uint32_t type);

#endif
