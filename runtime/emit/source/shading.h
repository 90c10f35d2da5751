// Prints finished code, linked as for a shader, in GLSL or HLSL. Each file uses only the earlier ones in this list:
// shading_values.c, shading_functions.c, shading_overloads.c.
//
// Integers are unsigned, and are taken as signed where an instruction asks. Every floating-point value is `precise`,
// and in GLSL every 32-bit one is `highp`, whatever the includer's default. Work on a vector is written lane by lane.
// GLSL's code has no 64-bit integers: each is a uvec2, and a vector of them is an array.
#ifndef CLCSPV_SHADING_H
#define CLCSPV_SHADING_H

#include "base/text.h"
#include "emit/source/finished.h"

struct shading {
    struct context *c;
    const struct module *m;
    struct text *out;
    bool is_hlsl;
};

#define TEXT(p, ...) format_text((p)->c, __VA_ARGS__)

// shading_values.c

// The name of a type, or of a pointer's pointee: shading_type() for a constructor, and declared_type() for a
// declaration.
const char *shading_type(const struct shading *p, struct shape s, bool is_signed);
const char *declared_type(const struct shading *p, struct shape s, bool is_signed);
const char *shading_name(const struct shading *p, uint32_t function);
const char *shading_operand(const struct shading *p, uint32_t id);
bool is_array(const struct shading *p, uint32_t type);
const char *shading_expression(const struct shading *p, const uint32_t *inst);
// Selects a lane, as in `value.x`. A scalar is returned as it is.
const char *lane_text(const struct shading *p, const char *value, unsigned lanes, uint32_t lane);

// shading_functions.c

void print_shading_function(const struct shading *p, const struct function *f);

#endif
