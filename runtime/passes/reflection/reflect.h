// Describes a module.
#ifndef CLCSPV_REFLECT_H
#define CLCSPV_REFLECT_H

#include "spirv/names.h"

// All that the description refers to is in the context's memory.
clcspv_reflection reflect_module(struct context *c, const struct module *m);

// The rest is what this folder's files share.

// OpenCL C's size and alignment of a type, in bytes; zero for a type that has none.
struct layout {
    uint64_t size, alignment;
};

static inline uint64_t round_up(uint64_t size, uint64_t alignment)
{
    return alignment ? (size + alignment - 1) / alignment * alignment : size;
}

struct reflector {
    struct context *c;
    const struct module *m;
    struct id_map layout_numbers; // type -> an index in `layouts` plus one
    LIST(struct layout) layouts;
    clcspv_kernel *attributes; // by function: what its execution modes say
    struct id_map qualifiers;  // parameter -> CLCSPV_QUALIFIER_ bits
    struct key_map type_lists; // "kernel_arg_type.NAME" and its like -> the word offset of the OpString
};

// types.c
void lay_out_types(struct reflector *r);
struct layout layout_of(const struct reflector *r, uint32_t type);
const char *type_text(const struct reflector *r, uint32_t type);
// The value of a scalar constant, or the default of a specialisation constant; zero for anything else.
uint64_t constant_bits(const struct module *m, uint32_t id);

// kernels.c
void index_kernel_notes(struct reflector *r);
clcspv_kernel *describe_kernel(const struct reflector *r, const uint32_t *entry_point);

#endif
