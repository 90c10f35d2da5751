// The code behind a list of overloads, still as SPIR-V: a module that imports each overload, linked as a user's module
// is. The printers of all languages start from this "finished" code.
#ifndef CLCSPV_FINISHED_H
#define CLCSPV_FINISHED_H

#include "emit/source/overloads.h"
#include "passes/pass.h"

struct implementation {
    // The function takes the overload's parameters, with two changes: a scalar among vectors is passed as a vector, and
    // an output points to private memory.
    const struct function *function;
    bool is_for_one_lane;
};

struct finished_code {
    struct module module;
    struct implementation *implementations; // one for each overload
    struct words order;                     // the functions that they reach, each after those that it calls
    struct id_map needs;                    // each function -> NEEDS_ALL + 1, with the needs common to its callers
};

void finish_code(struct context *c, const struct link_inputs *inputs, const struct selection *selection,
                 struct source_overloads overloads, struct finished_code *code);

#endif
