// The state of the pass that puts the library's builtins into a module. Each of its files uses only those before it:
// adapt.c; request.c; controls.c; decode.c and the makers of makers.h; lower.c;
// flushing.c; doubts.c; expressions.c; sines.c; mangled.c, shader.c, shader_conversions.c and prune.c; builtins.c.
#ifndef CLCSPV_LINKER_H
#define CLCSPV_LINKER_H

#include "passes/pass.h"
#include "spirv/copy.h"

struct linker {
    struct copier copier; // first, so that its address is the linker's
    struct context *c;
    struct editor *e;
    const struct library *library;
    const struct link_options *options;
    const struct module *user;
    const uint32_t *current; // the user's instruction being lowered, for messages
    struct id_map controls;  // the user's function -> its float controls
    uint32_t in_force;       // the float controls of the function being lowered
    bool has_foreign_events;
    bool keeps_instructions; // of the function that is being copied
    bool flushes;            // the program's own float arithmetic does
    bool knows_subnormals;
    struct id_map subnormals; // the user's floats that may be subnormal, once that is known

    // What has been made, so that nothing is made twice.
    struct key_map adapters;       // a copied function and the types of a call -> function
    struct key_map lowerings;      // struct request -> function, or LEFT
    struct key_map pair_functions; // a builtin with two results and its type -> function
    struct id_map pair_types;      // such a function -> their structure
    struct key_map scratch;        // an element width and a length -> local variable
    struct key_map notes;          // what has been said
    struct id_map group_sizes;     // the user's function -> the largest work-group that runs it
};

// adapt.c

bool library_has(struct linker *l, const char *name, uint32_t result_type, const uint32_t *types, uint32_t count);
// A function with these types that runs the library's __clc_NAME, or zero if it has no such overload.
uint32_t library_call(struct linker *l, const char *name, uint32_t result_type, const uint32_t *types, uint32_t count);
// Calls such a function, which the library must have.
uint32_t emit_library_call(struct linker *l, struct code *f, const char *name, uint32_t type, const uint32_t *arguments,
                           uint32_t count);

#endif
