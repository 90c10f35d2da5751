// Prints finished code as OpenCL C. Each file uses only the earlier ones in this list: opencl_types.c, opencl_values.c,
// opencl_functions.c, opencl_overloads.c.
//
// The code's integers are unsigned, and are taken as signed where an instruction asks. A bool is an int: 0 or 1 in a
// scalar, and 0 or -1 in each lane of a vector. Every name begins with an underscore, to keep clear of users' macros.
// OpenCL C 1.1 has no static functions, so an attribute makes them private.
#ifndef CLCSPV_OPENCL_H
#define CLCSPV_OPENCL_H

#include "base/text.h"
#include "emit/source/finished.h"

struct printer {
    struct context *c;
    const struct module *m;
    struct text *out;
};

#define TEXT(p, ...) format_text((p)->c, __VA_ARGS__)

// opencl_types.c

// The name of a type. For a pointer, value_type_name() gives the pointee's.
const char *value_type_name(const struct printer *p, struct shape s, bool is_signed);
const char *type_name(const struct printer *p, struct shape s, bool is_signed);
const char *space_name(uint32_t storage);
// Reinterprets an integer expression of the shape as signed or unsigned. Any other expression is returned as it is.
const char *with_sign(const struct printer *p, struct shape s, bool is_signed, const char *value);

// opencl_values.c

struct shape shape_of_value(const struct printer *p, uint32_t id);
const char *operand(const struct printer *p, uint32_t id);
// What an instruction computes from its operands, or does to memory.
const char *expression(const struct printer *p, const uint32_t *inst);

// opencl_functions.c

void print_function(const struct printer *p, const struct function *f);

#endif
