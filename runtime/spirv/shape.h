// A type in the terms that choose an overload, so that it can be compared between modules.
#ifndef CLCSPV_SHAPE_H
#define CLCSPV_SHAPE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum kind { KIND_OTHER, KIND_VOID, KIND_BOOL, KIND_INT, KIND_FLOAT };

enum { MAX_LANES = 16, SHAPE_TEXT_SIZE = 24 };

struct shape {
    uint8_t kind; // of the element; a pointer is described by what it points to
    uint8_t bits;
    uint8_t lanes; // 1 for a scalar
    bool is_pointer;
    uint32_t storage;
};

// Gives the instruction that defines an id, or NULL.
typedef const uint32_t *definition_finder(const void *scope, uint32_t id);

// Widths and lane counts that OpenCL C lacks are KIND_OTHER.
struct shape describe_type(definition_finder *find, const void *scope, uint32_t type);
struct module;
struct shape module_shape(const struct module *m, uint32_t type);

// A scalar or vector of bool, integer or floating-point type.
static inline bool is_value(struct shape s)
{
    return !s.is_pointer && s.kind >= KIND_BOOL;
}

static inline bool is_scalar(struct shape s)
{
    return is_value(s) && s.lanes == 1;
}

static inline bool is_of_kind(struct shape s, enum kind kind)
{
    return !s.is_pointer && s.kind == kind;
}

static inline bool is_number(struct shape s)
{
    return is_of_kind(s, KIND_INT) || is_of_kind(s, KIND_FLOAT);
}

static inline bool same_element(struct shape a, struct shape b)
{
    return a.kind == b.kind && a.bits == b.bits;
}

// The element's name in OpenCL C; integers are named as signed.
const char *element_name(struct shape s);
// Writes the type as "float4" or "int*".
void shape_text(struct shape s, char text[SHAPE_TEXT_SIZE]);

#endif
