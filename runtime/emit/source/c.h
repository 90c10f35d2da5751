// Prints finished scalar code as C that is also C++, CUDA and HIP. Each file uses only the earlier ones in this list:
// c_operands.c, c_values.c, c_functions.c, c_overloads.c, c_header.c. The text starts with the files of emit/prelude/,
// which hold all that depends on the compiler; the printed code only calls their operations.
//
// The code's integers are unsigned, and are taken as signed where an instruction asks. Every name begins with an
// underscore, to keep clear of users' macros.
#ifndef CLCSPV_C_H
#define CLCSPV_C_H

#include "base/text.h"
#include "emit/source/finished.h"

// What a function does, by itself or in those that it calls.
enum { HAS_RARE_PATH = 1, HAS_SUM = 2 };

struct c_printer {
    struct context *c;
    const struct module *m;
    struct text *out;
    const char *suffix;   // ends each function's name, so that a program may include several headers
    struct id_map traits; // function -> HAS_RARE_PATH | HAS_SUM
    bool has_short_rare_paths;
};

#define TEXT(p, ...) format_text((p)->c, __VA_ARGS__)

// c_operands.c

struct shape c_shape(const struct c_printer *p, uint32_t id);
const char *c_type(const struct c_printer *p, struct shape s, bool is_signed);
const char *c_function_name(const struct c_printer *p, uint32_t function);
bool is_any_lane_function(const struct c_printer *p, uint32_t function);
const char *c_operand(const struct c_printer *p, uint32_t id);

// c_values.c

const char *c_expression(const struct c_printer *p, const uint32_t *inst);

// c_functions.c

// Also notes the function's traits. Those that it calls must be printed first.
void print_c_function(struct c_printer *p, const struct function *f);

// c_overloads.c

// Prints clc_expf or clc_exp, say, as a call of a printed function.
void print_c_overload(const struct c_printer *p, const struct source_overload *o, uint32_t function);
// Prints the other names of the overloads, which need no module: those of C++, and glibc's spelling of lgammaf_r.
void print_c_aliases(const struct c_printer *p, struct source_overloads overloads);

#endif
