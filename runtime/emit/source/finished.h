// The finished code of a list of overloads, in no language yet: a module that imports each, linked like any other.
#ifndef CLCSPV_FINISHED_H
#define CLCSPV_FINISHED_H

#include "emit/source/overloads.h"
#include "passes/pass.h"

struct implementation {
    // It has the overload's parameters, but a vector for a scalar among vectors, and an output in private memory.
    const struct function *function;
    bool is_for_one_lane;
};

struct finished_code {
    struct module module;
    struct implementation *implementations; // one for each overload
    struct words order;                     // the functions that they reach, each after those that it calls
    struct id_map needs;                    // each of those -> NEEDS_ALL + 1, and what all that reach it need
};

void finish_code(struct context *c, const struct link_inputs *inputs, const struct selection *selection,
                 struct source_overloads overloads, struct finished_code *code);

#endif
